#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>What a dash or knockback keeps for its actions, if it has any. Its source is Key.Entity.</summary>
    internal struct Course
    {
        public Key Key;
        public int Team, Level;
        public Values Values;
        public int Hop;
        public long Start;
        public uint Target; // at its end
        public Vec Dir;
        public bool Blocked; // it ends at a wall
    }

    internal sealed partial class World
    {
        // A motion that ends further than this from where it was meant to has met a wall.
        private static readonly Value StillMargin = Value.FromRaw(Value.Scale / 50);

        /// <summary>The way of a move that takes no time, in which nobody else moves.</summary>
        private static Leg AtOnce(Vec from, Vec to) => new Leg { From = from, To = to, Start = Value.One, End = Value.One };

        /// <summary>Follows the warp of a push that wanted to go by an offset, and gets as far as to.</summary>
        private void StartCourse(in Scope s, Entity e, ActionKind kind, Vec offset, Vec to) => e.Course.Add(new Course
        {
            Key = s.Key, Team = s.Team, Level = s.Level, Values = s.Values, Hop = s.Hop, Start = Tick,
            Target = kind == ActionKind.Dash ? s.Target.Entities[0] : e.ID,
            Dir = offset.IsZero() ? s.Dir : offset.Unit(),
            Blocked = (to - (e.Position + offset)).Flat().Len() > StillMargin,
        });

        private CourseDef? CourseOf(Entity e) =>
            e.Course.Count > 0 && e.Course[0].Key.Action < Rules.Actions.Length ? Rules.Actions[e.Course[0].Key.Action].Course : null;

        /// <summary>The operation that follows a tick of e's motion.</summary>
        private void RunCourse(Entity e)
        {
            // An earlier operation may have ended or replaced it.
            if (e.Course.Count == 0 || e.Course[0].Start == Tick || e.Book.SweptAt != Tick) return;
            if (mode == Mode.Derive || CourseOf(e) == null)
            {
                if (e.Motion.End == 0) e.DropCourse();
                return;
            }
            ref Course c = ref e.Course[0];
            Begin(Hashing.Mix(CauseCourse, c.Key.Hash(), (ulong)(Tick - c.Start)), c.Key.Activation);
            if (e.Motion.End == 0) Assure();
            FollowCourse(e, new Leg { From = e.Book.SweptFrom, To = e.Position, End = Value.One }, 0);
            Finish();
        }

        /// <summary>Makes the contacts on a way that e has just come, and ends the course if the motion is over.</summary>
        private void FollowCourse(Entity e, in Leg way, int depth)
        {
            CourseDef def = CourseOf(e)!;
            Course c = e.Course[0];
            var s = new Scope
            {
                Key = c.Key, Source = Entity(c.Key.Entity), Team = c.Team, Level = c.Level, Values = c.Values, Hop = c.Hop,
                Origin = e.Position, Aim = e.Position, Dir = c.Dir, Anchored = true, Depth = depth,
            };
            int from = found.Count;
            bool known = FindContacts(s, e, def, way);
            if (def.Stops && found.Count > from)
            {
                StopAt(s, e, way, found[from]);
                c.Blocked = false;
            }
            bool over = e.Motion.End == 0;
            if (over) e.DropCourse();
            for (int i = from, to = found.Count; i < to; i++) MakeContact(s, e, def, way, found[i]);
            found.Resize(from);
            if (!known) DoubterOf(s.Source, Grade.Firm).Course(def, e);
            else if (over) EndCourse(ref s, e, def, c);
        }

        /// <summary>Appends to found, and to e's contacts, the new ones that it meets on a way. It returns false if that is in doubt.</summary>
        private bool FindContacts(in Scope s, Entity e, CourseDef def, in Leg way)
        {
            if (DoubtsPlace(e, Grade.Firm)) return false;
            if (!def.Touches) return true;
            Reason reason = ContactRadius(s, e, def, out Value radius);
            if (reason == Reasons.Unsure || DoubtsAnyone(s, def.Filter) || (def.Stops && AnyStrays(s, def.Filter))) return false;
            for (int i = 0; NextStray(ref i, s, def.Filter) is Entity stray;) DoubterOf(s.Source, Grade.Firm).Actions(def.OnContact, Targets.At(stray.ID));
            int from = found.Count;
            foreach (Entity other in Entities)
            {
                if (other == e || Fixed(other) || !s.Picks(other, def.Filter) || e.Contacts.Span.IndexOf(other.ID) >= 0) continue;
                bool met = way.Meets(PositionBefore(other), other.Position, radius + Radius(other), out Value distance, out Vec body);
                bool leftBehind = distance == Value.Zero && Obstacle.FlatDot(body - way.From, s.Dir) < 0;
                if (met && !leftBehind && TerrainBetween(e, null, other).Sees(way.At(distance), body)) Rank(from, other, distance);
            }
            Sift(s, def.Filter, from);
            KeepNearest(from, def.Stops ? 1 : 0);
            for (int i = from; i < found.Count; i++) e.Contacts.Add(found[i].Entity.ID);
            return true;
        }

        private Reason ContactRadius(in Scope s, Entity e, CourseDef def, out Value radius)
        {
            radius = Radius(e);
            if (def.Radius.Empty) return Reason.OK;
            Reason reason = Eval(def.Radius, s, e, out radius);
            ReportFailure(reason, s, e);
            radius = reason == Reason.OK ? Value.Min(Value.Max(radius, Value.Zero), Vec.Limit) : Value.Zero;
            return reason;
        }

        /// <summary>Takes e back to a contact, and ends its motion there. It is a warp, so that an owner who did not foresee it gives way.</summary>
        private void StopAt(Scope s, Entity e, in Leg way, Candidate contact)
        {
            s.Key.Target = contact.Entity.ID;
            Vec at = way.At(contact.Distance);
            if (HasMotor(e)) at = Motor.Place(at, Radius(e), Scenery);
            StartWarp(e, Warp.Of(s, e, at, default, null));
            Place(e, at);
            bool isBlink = way.Start == Value.One;
            if (isBlink) ReportJump(e);
        }

        private void MakeContact(Scope s, Entity e, CourseDef def, in Leg way, Candidate contact)
        {
            s.Origin = way.At(contact.Distance);
            s.Key.Occurrence = s.Key.Nested(contact.Entity.ID);
            s.Retarget(contact.Entity);
            // Only its owner is told whom an entity has met so far.
            bool mayRepeat = !e.Owned && !def.Stops;
            if (Drives(s.Source) && !mayRepeat && !Strays(contact.Entity, def.Filter)) RunActions(s, def.OnContact);
            else DoubterOf(s.Source, Grade.Firm).Actions(def.OnContact, s.Target);
        }

        private void EndCourse(ref Scope s, Entity e, CourseDef def, in Course c)
        {
            s.Origin = s.Aim = e.Position;
            s.Anchored = e != s.Source;
            s.Blocked = c.Blocked;
            s.Key.Occurrence = s.Key.Nested(0);
            if (Entity(c.Target) is Entity target)
            {
                s.Retarget(target);
                s.Aimed = target != e;
            }
            if (Drives(s.Source)) RunActions(s, def.OnEnd);
            else DoubterOf(s.Source, Grade.Firm).Actions(def.OnEnd, s.Target);
        }

        /// <summary>Puts e where its knockback would have ended, with all that this leads to.</summary>
        private void CompleteKnockback(Entity e, int depth)
        {
            Motion m = e.Motion;
            Vec from = e.Position;
            Place(e, m.To);
            if (CourseOf(e) == null) return;
            e.Motion = default;
            FollowCourse(e, AtOnce(from, m.To), depth);
            if (e.Motion.End == 0) e.Motion = m; // the move that follows still counts as made during a knockback
        }

        private readonly partial struct Doubter
        {
            /// <summary>All that a dash or knockback of e's does, which may be nothing. Its target at the end may be anyone.</summary>
            public void Course(CourseDef? def, Entity e)
            {
                if (def == null) return;
                if (def.Stops) Add(e, DoubtKind.Place);
                foreach (Entity met in w.Entities)
                {
                    if (MayPick(def.Filter, met)) Actions(def.OnContact, Targets.At(met.ID));
                }
                if (e != source)
                {
                    Actions(def.OnEnd, Targets.At(e.ID));
                    return;
                }
                foreach (Entity target in w.Entities) Actions(def.OnEnd, Targets.At(target.ID));
            }
        }
    }
}
