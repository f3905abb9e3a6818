#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        // The last basis sent for each entity. A snapshot replaces the confirmed entity, and so voids it.
        private readonly Dictionary<uint, Basis> bases = new Dictionary<uint, Basis>();

        /// <summary>Sends the basis of each owned entity with a transform, if it is new.</summary>
        public void FlushBases(ISender sender)
        {
            if (Away)
            {
                return;
            }
            foreach (Entity e in view.Entities)
            {
                if (!e.Owned || !e.Carried)
                {
                    bases.Remove(e.ID);
                    continue;
                }
                var now = new Basis { Warps = e.Warps, InMotion = e.Motion.End != 0, Confirmed = confirmed.Entity(e.ID) };
                if (bases.TryGetValue(e.ID, out Basis told) && told.Same(now))
                {
                    continue;
                }
                encoded.Reset();
                encoded.Uvarint(e.ID);
                encoded.Uvarint(now.Warps);
                encoded.Flags(now.InMotion);
                sender.Send(MessageKind.Basis, encoded.Bytes);
                bases[e.ID] = now;
            }
        }

        // What the view's position of an entity rests on. A NetworkTransform sends bare positions, so the owner sends
        // this beside them. The server then takes none that rests on a move which it has not made, or lacks one.
        private struct Basis
        {
            public uint Warps;
            public bool InMotion;
            public Entity? Confirmed;

            public readonly bool Same(in Basis other) => Warps == other.Warps && InMotion == other.InMotion && Confirmed == other.Confirmed;
        }
    }
}
