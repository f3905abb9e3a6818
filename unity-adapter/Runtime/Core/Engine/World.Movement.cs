#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Puts an entity where its player or its NetworkTransform says, unless the server has moved it since.</summary>
        public void Claim(Entity e, in Pose pose, uint warps)
        {
            TakeClaim(e, pose, warps);
            if (barriersStale) FindBarriers(); // a client claims between its steps
        }

        private void TakeClaim(Entity e, in Pose pose, uint warps)
        {
            if (HasMotor(e) || warps != e.Warps || e.Motion.End != 0 || e.Dead) return;
            Place(e, pose.Position);
            e.Face(pose.Facing);
        }

        private void Place(Entity e, Vec at)
        {
            e.Position = at.Clamp();
            NoteMoved(e);
            if (!e.Carried) Mark(e);
        }

        /// <summary>Starts a move that is not a walk.</summary>
        private void StartWarp(Entity e, uint by)
        {
            e.Warps += by;
            e.Motion = default;
            e.DropCourse();
            Mark(e);
        }

        private void ReportJump(Entity e) =>
            Emit(new Event { Kind = EventKind.Teleported, Entity = e.ID, Other = actor.Entity, Def = e.Unit, Key = new Key(actor), Position = e.Position });

        /// <summary>Moves e by an offset over a time, as far as the walls let it.</summary>
        private void Push(in Scope s, ActionDef action, Entity e, Vec offset, long length)
        {
            if (e.Dead || (offset.IsZero() && action.Course == null) || Fixed(e)) return;
            // A knockback stands: the entity's own move starts where that ends.
            if (e.Motion.Imposed && !s.Imposes(e)) CompleteKnockback(e, s.Depth);
            LeavePath(e);
            Vec from = e.Position;
            Vec to = TravelOn(TerrainFor(e), e, from, (from + offset).Clamp(), out Stop stop);
            StartWarp(e, Warp.Of(s, e, to, stop, FirstTarget(s)));
            if (action.Course != null) StartCourse(s, e, action.Kind, offset, to);
            if (length == 0)
            {
                e.Book.SweptAt = 0;
                Place(e, to);
                ReportJump(e);
                if (action.Course != null) FollowCourse(e, AtOnce(from, e.Position), s.Depth);
                return;
            }
            Place(e, e.Position);
            e.Motion = new Motion { From = e.Position, To = to, Start = Tick, End = Tick + length, Imposed = s.Imposes(e) };
        }

        private Vec TravelOn(Terrain t, Entity e, Vec from, Vec to, out Stop stop)
        {
            stop = default;
            return HasMotor(e) ? Motor.Travel(from, to, Radius(e), t) : t.Dash(from, to, Radius(e), out stop);
        }

        private void RunMotion(Entity e)
        {
            Motion m = e.Motion;
            if (m.End == 0 || Tick <= m.Start || IsAhead(e)) return;
            e.Book.SweptFrom = e.Position;
            e.Book.SweptAt = Tick;
            Place(e, MotionAt(e, Tick));
            if (Tick >= m.End) e.Motion = default;
        }

        /// <summary>Returns where a motion took e from in this tick, or else where it is.</summary>
        private Vec PositionBefore(Entity e) => e.Book.SweptAt == Tick ? e.Book.SweptFrom : e.Position;

        /// <summary>
        /// Moves the point that a dash was aimed at along with its caster, if that was moved before its owner heard.
        /// Otherwise the dash would lead back to where it was taken from.
        /// </summary>
        private void CarryAim(Entity e, ref Request r)
        {
            AbilityDef def = Rules.Abilities[r.Ability];
            bool overtaken = r.Placed && Warp.Imposed(r.Warps) != Warp.Imposed(e.Warps);
            if (!overtaken || !def.Dashes || def.Target.Kind != TargetKind.Point) return;
            r.Target.Vec = (r.Target.Vec + (e.Position - r.Pose.Position)).Clamp();
            r.Pose.Position = e.Position; // it may yet wait, and be overtaken again
            r.Warps = e.Warps;
        }

        // Dashes and knockbacks are aimed level. The terrain gives them their height.

        private void Dash(in Scope s, ActionDef action, in Extent x, Entity e)
        {
            Vec offset = Along(Vec.Rotate(s.Dir.Flat(), action.Yaw), x.Distance);
            if (s.Aimed && action.Yaw == Value.Zero && x.Distance > Value.Zero)
            {
                offset = (s.Aim - e.Position).Flat();
                if (offset.Len() > x.Distance) offset = offset.WithLen(x.Distance);
            }
            Push(s, action, e, offset, x.Duration);
        }

        private void KnockBack(in Scope s, ActionDef action, in Extent x, Entity e)
        {
            Vec away = (e.Position - PushedFrom(s, action, x, e)).Flat();
            // A pull stops at what pulls.
            Value distance = Value.Max(x.Distance, -away.Len());
            if (away.IsZero()) away = s.Dir.Flat();
            Push(s, action, e, Along(away, distance), x.Duration);
        }

        /// <summary>
        /// Returns what a knockback pushes e away from, or pulls it to. For the one whom a shot has hit,
        /// that is the shooter: the shot itself is at its skin, and may be to any side.
        /// </summary>
        private Vec PushedFrom(in Scope s, ActionDef action, in Extent x, Entity e)
        {
            WorldObject? o = s.Object;
            bool byProjectile = o != null && !Rules.Objects[o.Def].Area;
            bool onVictim = action.To == Recipients.ToTarget && !action.AtAim && e != s.Source;
            if (!byProjectile || !onVictim) return s.Center(action);
            return x.Distance < Value.Zero && s.Source is { Dead: false } ? s.Source.Position : o!.Origin;
        }

        private static Vec Along(Vec dir, Value distance) => (distance < Value.Zero ? default(Vec) - dir : dir).WithLen(distance.Abs());
    }
}
