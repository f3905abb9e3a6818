#nullable enable

namespace GasMirror.Core
{
    /// <summary>An inclusive range.</summary>
    internal struct Bounds
    {
        public Value Min, Max;

        public Bounds(Value min, Value max)
        {
            Min = min;
            Max = max;
        }

        /// <summary>The allowed value nearest to v. If the bounds cross, the minimum wins.</summary>
        public readonly Value Clamp(Value v) => Value.Max(Value.Min(v, Max), Min);
    }
}
