#nullable enable

namespace GasMirror.Core
{
    /// <summary>
    /// An entity's warps sum up all its moves but walking. The low byte counts those that were done to it. The rest adds
    /// up a hash of each that an action made, so that a move which its owner predicted in vain is never taken for another.
    /// </summary>
    internal static class Warp
    {
        /// <summary>What a move that is not the entity's own doing adds.</summary>
        public const uint ImposedWarp = 1;

        /// <summary>Returns what an action adds by moving e to a place.</summary>
        public static uint Of(in Scope s, Entity e, Vec to, in Stop stop, Entity? target)
        {
            ulong hash = s.Key.Hash();
            // An owner may keep a landing that it mispredicted only if it asked for the move,
            // no knockback is under way, and a transform tells the server.
            bool byAbility = s.Object == null && !s.OfEffect;
            bool askedFor = byAbility && s.Key.Entity == e.ID && s.Key.Activation.Requested;
            bool mayKeep = askedFor && !e.Motion.Imposed && e.Carried;
            hash = mayKeep ? MixPremises(hash, e, stop, target) : Hashing.Mix(hash, (ulong)to.X.Raw, (ulong)to.Z.Raw);
            uint warp = (uint)(hash | 1) << 8;
            return s.Imposes(e) ? warp + ImposedWarp : warp;
        }

        /// <summary>Counts the moves that were not the entity's own doing.</summary>
        public static byte Imposed(uint warps) => (byte)warps;

        // Adds what an owner must have foreseen to keep its landing: the wall that stopped it, and each jump of another whom it aimed at.
        private static ulong MixPremises(ulong hash, Entity e, in Stop stop, Entity? target)
        {
            if (stop.Blocked) hash = Hashing.Mix(hash, (ulong)stop.By.X.Raw, (ulong)stop.By.Z.Raw);
            return target != null && target != e ? Hashing.Mix(hash, target.Warps) : hash;
        }
    }
}
