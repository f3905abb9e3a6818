#nullable enable

namespace GasMirror.Core
{
    /// <summary>Where levels are between runs of the game.</summary>
    internal interface ILevelStore
    {
        /// <summary>Returns null if it has no sound copy.</summary>
        Level? Load(RulesHash hash);

        /// <summary>Takes a pack that has been downloaded and checked.</summary>
        void Save(RulesHash hash, byte[] packed);
    }
}
