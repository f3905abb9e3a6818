#nullable enable

namespace GasMirror.Core
{
    /// <summary>The comments say what a doubt's ID is.</summary>
    internal enum DoubtKind : byte
    {
        Value, // attribute
        Spending, // attribute, which can only have fallen
        Tag, // tag
        Effect, // effect, which may have come, changed or gone
        Grant, // ability
        Run, // ability, which may have started or ended
        Cooldown, // tag, whose cooldown or refill may have started
        Reduction, // tag, whose cooldowns and refills may be shorter
        Place,
        Memory, // remembered place
        Objects, // its projectiles and areas may have ended
        All,
        // The rest hold nothing back, and only note what has been followed up.
        Action, // action
        Shape, // action
        Branch, // action
        Cast, // ability
        Death,
    }

    /// <summary>Says how much a doubt holds back. Each adds to the one before.</summary>
    internal enum Grade : byte
    {
        Slight, // a request that fails its checks is sent all the same
        Faint, // numbers and effects wait
        Firm, // a request that passes its checks is not shown
    }

    /// <summary>Something about an entity that a result left to the server may have changed.</summary>
    internal struct Doubt
    {
        public DoubtKind Kind;
        public Grade Grade;
        public int ID;
        public uint Other; // the source or target that it was followed up for
        public long From; // the first tick at which it holds
    }
}
