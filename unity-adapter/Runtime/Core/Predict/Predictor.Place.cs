#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private readonly Slice<Claim> claims = Slice<Claim>.Reserved(32); // of the player, applied to the view
        private readonly Dictionary<uint, Claim> places = new Dictionary<uint, Claim>(); // of carried entities, applied to the confirmed state
        private long seen;

        /// <summary>
        /// Says where the player has put an owned entity. Requests that need a place carry it, and the
        /// server bounds it. It does nothing to the dead or during a dash or knockback. A zero facing keeps the old one.
        /// </summary>
        public void Move(uint entity, in Vec position, in Vec facing)
        {
            Entity e = Owned(entity);
            if (view.HasMotor(e))
            {
                throw new ArgumentException($"a {rules.Units[e.Unit].Name} has \"movement: server\", so steer it with Walk or WalkTo");
            }
            Pose pose = PoseOf(position, facing);
            if (e.Dead || e.Motion.End != 0)
            {
                return;
            }
            view.Claim(e, pose, e.Warps);
            var own = new Claim { Entity = entity, Pose = e.Pose, Warps = e.Warps };
            for (int i = claims.Count - 1; i >= 0; i--)
            {
                if (claims[i].Entity == entity)
                {
                    claims.RemoveAt(i);
                }
            }
            claims.Add(own);
            if (e.Carried)
            {
                places[entity] = own;
            }
        }

        /// <summary>
        /// Says where a NetworkTransform, which rounds to a precision, has put an entity
        /// that the player does not move; our own messages leave that out. An unknown entity is ignored.
        /// </summary>
        public void Place(uint entity, in Vec position, in Vec facing, Value precision)
        {
            Pose pose = PoseOf(position, facing);
            if (confirmed.Entity(entity) is { Carried: true } e)
            {
                var c = new Claim { Entity = entity, Pose = pose, Warps = e.Warps, Precision = precision };
                places[entity] = c;
                pose = c.PoseFor(e);
                confirmed.Claim(e, pose, e.Warps);
                // The view may have finished a motion that the transform is still on.
                if (view.Entity(entity) is Entity viewed && e.Motion.End == 0)
                {
                    view.Claim(viewed, pose, e.Warps);
                }
            }
        }

        /// <summary>
        /// Says at what time, on the server's batch clock, the others stood where the player sees
        /// them. The server rewinds instant hits to it. Without it, the confirmed tick is used.
        /// </summary>
        public void SetSeen(long at) => seen = Math.Max(clock.TickAt(at), 0);

        private static Pose PoseOf(in Vec position, in Vec facing) =>
            position.Valid() && facing.Valid() ? new Pose(position, facing) : throw World.OutOfBounds();

        // Repeats the claims that came while a motion was still being derived.
        private void ApplyPlaces()
        {
            foreach (Entity e in confirmed.Entities)
            {
                if (places.TryGetValue(e.ID, out Claim c) && !c.PoseFor(e).Same(e.Pose))
                {
                    confirmed.Claim(e, c.PoseFor(e), c.Warps);
                }
            }
        }

        private void ApplyClaims(World w)
        {
            int kept = 0;
            foreach (Claim c in claims)
            {
                if (w.Entity(c.Entity) is { Owned: true } e && e.Warps == c.Warps)
                {
                    w.Claim(e, c.Pose, c.Warps);
                    claims[kept++] = c;
                }
            }
            claims.Resize(kept);
        }

        // A position that the player or a NetworkTransform has reported. It holds until the server moves the entity.
        private struct Claim
        {
            public uint Entity;
            public Pose Pose;
            public uint Warps;
            public Value Precision; // the step to which its position was rounded, or 0

            // Keeps e's exact position if the claim only repeats that one rounded.
            // Millimetres decide the direction from a caster to someone whom it has pulled onto itself.
            public readonly Pose PoseFor(Entity e)
            {
                Vec off = Pose.Position - e.Position;
                Value furthest = Value.Max(off.X.Abs(), Value.Max(off.Y.Abs(), off.Z.Abs()));
                return furthest + furthest <= Precision ? new Pose(e.Position, Pose.Facing) : Pose;
            }
        }
    }
}
