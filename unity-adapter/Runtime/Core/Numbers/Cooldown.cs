#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>The wait between two uses. The default is ready.</summary>
    internal struct Cooldown
    {
        /// <summary>The first tick at which it is over.</summary>
        public long End;
        public long Length;

        /// <summary>The ticks until a request may run; 0 means now.</summary>
        public readonly long Wait(long now, Tolerance tolerance) => End.Minus(tolerance.Of(Length)).Until(now);

        /// <summary>After an early use it counts from when the last one was due, so casting early gains nothing in the long run.</summary>
        public void Start(long now, long length)
        {
            Length = Math.Max(length, 0);
            End = Math.Max(End, now).Plus(Length);
        }

        /// <summary>Brings a running cooldown's end forward, but not before now. A negative amount lengthens it.</summary>
        public void Shorten(long now, long by)
        {
            if (End > now) End = Math.Max(End.Minus(by), now);
        }
    }
}
