#nullable enable

namespace GasMirror.Core
{
    /// <summary>
    /// The time between two beats, in ticks with four decimal places. The default is none. A beat falls on the first
    /// tick that is not before its exact time: 7.5 ticks beats at 8, 15, 23 and 30, and 0.5 twice in each tick.
    /// </summary>
    internal readonly struct Period
    {
        private readonly Value ticks;

        public Period(Value ticks) => this.ticks = ticks;

        /// <summary>Bounds the beats in one tick.</summary>
        public static Value Min => Value.FromRaw(Value.Scale / 50);

        public bool IsSet => ticks != Value.Zero;

        /// <summary>Whether a tick can have more than one beat.</summary>
        public bool IsSubTick => IsSet && ticks < Value.One;

        /// <summary>Returns how many beats fall on an age of 1 or more.</summary>
        public long BeatsAt(long age) => BeatsBy(age) - BeatsBy(age - 1);

        /// <summary>Returns the first age after this one that has a beat.</summary>
        public long NextAge(long age) => Value.FromRaw((BeatsBy(age) + 1) * ticks.Raw).Ceil().Int();

        /// <summary>Returns the beat that follows one at a tick. A beat's lag is how far its tick is past its exact time.</summary>
        public (long Next, Value Lag) After(long tick, Value lag)
        {
            Value exact = ticks - lag, whole = exact.Ceil();
            return (tick + whole.Int(), whole - exact);
        }

        private long BeatsBy(long age) => Value.FromInt(age).Raw / ticks.Raw;
    }
}
