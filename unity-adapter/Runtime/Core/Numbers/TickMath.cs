#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Arithmetic on ticks that saturates, so that an absurd length means "never" and not the past.</summary>
    internal static class TickMath
    {
        public static long Plus(this long t, long u) => (Value.FromRaw(t) + Value.FromRaw(u)).Raw;

        public static long Minus(this long t, long u) => (Value.FromRaw(t) - Value.FromRaw(u)).Raw;

        public static long Times(this long t, Value factor) => (Value.FromRaw(t) * factor).Raw;

        /// <summary>The ticks from now to t, or 0 once t has come.</summary>
        public static long Until(this long t, long now) => Math.Max(t.Minus(now), 0);
    }

    /// <summary>How early a request may run: a fixed allowance plus a share of the length waited for.</summary>
    internal struct Tolerance
    {
        public long Ticks;
        public Value Share;

        public readonly long Of(long length) => Ticks.Plus(length.Times(Share));
    }
}
