#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>The levels that are decoded. One client after another may use it, so that none is decoded for each room.</summary>
    internal sealed class LevelShelf
    {
        // How many levels of earlier rules are kept, since a later room may have them.
        private const int SpareLevels = 8;

        // Bounds the encoded bytes of all that a server can make a client hold.
        private const long MaxKept = 1 << 30;

        private readonly List<Level> levels = new List<Level>(); // the most recently needed last
        private readonly ILevelStore? store;

        public LevelShelf(ILevelStore? store = null) => this.store = store;

        public Level? Find(RulesHash hash) => levels.Find(level => level.Hash == hash);

        /// <summary>Returns the levels with these hashes that it or its store has, and lets go of the oldest others.</summary>
        public List<Level> Gather(IEnumerable<RulesHash> hashes)
        {
            var found = new List<Level>();
            foreach (RulesHash hash in hashes)
            {
                if ((Find(hash) ?? store?.Load(hash)) is Level level)
                {
                    found.Add(level);
                }
            }
            levels.RemoveAll(found.Contains);
            levels.RemoveRange(0, Math.Max(levels.Count - SpareLevels, 0));
            levels.AddRange(found);
            return found;
        }

        /// <summary>Takes a download. A faulty one is a <see cref="ProtocolException"/>.</summary>
        public void Add(RulesHash hash, byte[] packed)
        {
            levels.Add(LevelPack.Decode(packed, hash));
            long kept = 0;
            foreach (Level level in levels) kept += level.EncodedSize;
            if (kept > MaxKept)
            {
                levels.Clear();
                throw new ProtocolException($"the game's levels are over the limit of {MaxKept} bytes in all");
            }
            store?.Save(hash, packed);
        }
    }
}
