#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Puts an entity where its player or its NetworkTransform says, unless the server has moved it since.</summary>
        public void Claim(Entity e, in Pose pose, byte warps)
        {
            if (warps != e.Warps || e.Motion.End != 0 || e.Dead) return;
            Place(e, pose.Position);
            e.Face(pose.Facing);
        }

        private void Place(Entity e, Vec at)
        {
            e.Position = at.Clamp();
            if (!e.Carried) Mark(e);
        }

        /// <summary>Moves e by an offset over a time, as far as the walls let it.</summary>
        private void Push(Entity e, Vec offset, long length)
        {
            if (e.Dead || offset.IsZero()) return;
            Vec to = Rules.Space.Reach(e.Position, (e.Position + offset).Clamp(), Rules.Units[e.Unit].Radius);
            e.Warps++;
            e.Motion = default;
            Mark(e);
            if (length == 0)
            {
                Place(e, to);
                Emit(new Event { Kind = EventKind.Teleported, Entity = e.ID, Other = actor.Entity, Def = e.Unit, Key = new Key(actor), Position = e.Position });
                return;
            }
            Place(e, e.Position);
            e.Motion = new Motion { From = e.Position, To = to, Start = Tick, End = Tick + length };
        }

        private void RunMotion(Entity e)
        {
            Motion m = e.Motion;
            if (m.End == 0 || Tick <= m.Start) return;
            if (Tick >= m.End)
            {
                e.Motion = default;
                Place(e, m.To);
                return;
            }
            Place(e, Vec.Lerp(m.From, m.To, Tick - m.Start, m.End - m.Start));
        }

        // Dashes and knockbacks keep to the level that they start on.

        private void Dash(in Scope s, ActionDef action, Entity e)
        {
            Vec dir = s.Dir.Flat();
            Value distance = action.Distance;
            if (s.Aimed && action.Yaw == Value.Zero && distance > Value.Zero)
            {
                dir = (s.Aim - e.Position).Flat();
                distance = Value.Min(distance, dir.Len());
            }
            Push(e, Along(Vec.Rotate(dir, action.Yaw), distance), action.Duration);
        }

        private void KnockBack(in Scope s, ActionDef action, Entity e)
        {
            Vec away = (e.Position - s.Center(action)).Flat();
            // A pull stops at what pulls.
            Value distance = Value.Max(action.Distance, -away.Len());
            if (away.IsZero()) away = s.Dir.Flat();
            Push(e, Along(away, distance), action.Duration);
        }

        private static Vec Along(Vec dir, Value distance) => (distance < Value.Zero ? default(Vec) - dir : dir).WithLen(distance.Abs());
    }
}
