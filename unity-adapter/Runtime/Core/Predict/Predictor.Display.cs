#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        // How long an offset takes to fall to about a third.
        private const long FadeTime = 80 * Clock.Millisecond;

        // MaxOffset is the longest jump that is smoothed, unless a dash or knockback explains it.
        private static readonly Value MaxOffset = 3, MinOffset = Value.FromRaw(Value.Scale / 500);

        // The least, in units a second, that a walk may hold the fading of an offset to.
        private static readonly Value MinFade = Value.One;

        private readonly Dictionary<uint, Track> tracks = new Dictionary<uint, Track>();

        // Where a view that is about to be built again had the player's motors: at its tick, and part of the way through the next step.
        private readonly Slice<(uint Entity, Vec Position, Vec Ahead)> foreseen = Slice<(uint, Vec, Vec)>.Reserved(4);

        /// <summary>
        /// Gives where to draw an entity in this frame. For one with a motor that is between ticks, with any correction smoothed:
        /// the player's own a little ahead of the view, and the others where the server rewinds the player's hits to.
        /// </summary>
        public bool Shown(uint entity, out Pose pose)
        {
            pose = default;
            if (view.Entity(entity) is not Entity e)
            {
                return false;
            }
            pose = e.Pose;
            if (TrackOf(entity) is Track t)
            {
                pose = Unsmoothed(e, t);
                pose.Position += t.Offset;
            }
            return true;
        }

        private Track? TrackOf(uint id) => tracks.TryGetValue(id, out Track? t) ? t : null;

        // Follows each tick of the confirmed state.
        private void RecordPoses()
        {
            if (!rules.HasMotor)
            {
                return;
            }
            foreach (Entity e in confirmed.Entities)
            {
                if (!confirmed.HasMotor(e))
                {
                    continue;
                }
                Track t = TrackOf(e.ID) ?? (tracks[e.ID] = new Track(e, rules.TickRate + 1));
                t.Record(e, confirmed.Tick);
            }
        }

        private Pose Unsmoothed(Entity e, Track t) => ShowsView(e, t) ? Ahead(e) : t.Interpolate(playback.At);

        // Reports whether e is shown at the view's time. Others are while a dash or knockback lasts, since the view runs those ahead.
        private bool ShowsView(Entity e, Track t) => !disabled && (e.Owned || e.Warps != t.Warps || InMotion(confirmed, e.ID));

        private static bool InMotion(World w, uint id) => w.Entity(id) is Entity e && e.Motion.End != 0;

        private Pose OwnPose(Driver d) => Ahead(view.Entity(d.Entity)!);

        // Returns e's pose part of the way through its next step.
        private Pose Ahead(Entity e)
        {
            Pose next = e.Pose;
            long part = WithinTick(frame.End);
            if (e.Motion.End != 0)
            {
                next.Position = view.MotionAt(e, view.Tick + 1);
            }
            else if (e.Owned && !e.Dead)
            {
                next = NextStep(e, part);
            }
            return new Pose(Vec.Lerp(e.Position, next.Position, part, Clock.WholeTick), next.Facing);
        }

        // Returns where e's next step would end, if the rest of the tick were like its part so far.
        private Pose NextStep(Entity e, long part)
        {
            if (FindDriver(e.ID) is Driver d)
            {
                Walk walk = NextWalk(d);
                if (d.Tick == view.Tick) walk.Direction = d.Mean(part);
            }
            else
            {
                scratch.CopyFrom(e.Walk);
            }
            return view.Motor.Step(e.Pose, view.Radius(e), scratch, view.StepLength(e), view.TerrainFor(e));
        }

        // Hides a jump of what is shown of an entity, unless it is so long that it is meant to be seen.
        private void Smooth(uint id, Vec from, Vec to)
        {
            if (TrackOf(id) is not Track t)
            {
                return;
            }
            bool meantToBeSeen = from.Dist(to) > MaxOffset && !InMotion(view, id) && !InMotion(confirmed, id);
            t.Offset = meantToBeSeen ? default : (t.Offset + (from - to)).Clamp();
        }

        // Runs a request in the view. A root or a dash changes the step that is being shown; a blink is meant to be seen.
        private void Submit(Entity e, in Request r)
        {
            RewindFor(r);
            bool hasMotor = view.HasMotor(e);
            Vec position = e.Position;
            Pose before = hasMotor ? Ahead(e) : default;
            view.Submit(r);
            if (hasMotor && e.Position == position)
            {
                Smooth(e.ID, before.Position, Ahead(e).Position);
            }
            PlaceOthers(view, playback.Tick);
        }

        // Puts the others where the server will have them for a request.
        private void RewindFor(in Request r)
        {
            if (r.Placed)
            {
                PlaceOthers(view, Math.Max(r.Seen, r.Tick - rules.MaxRewind));
            }
        }

        // Puts a view's other motors where they were shown at a tick, so that hits are predicted as the server will judge them.
        private void PlaceOthers(World w, long seen)
        {
            if (!rules.HasMotor || disabled)
            {
                return;
            }
            foreach (Entity e in w.Entities)
            {
                if (TrackOf(e.ID) is Track t && !ShowsView(e, t))
                {
                    e.Pose = t.PoseAt(seen);
                }
            }
            w.FindBarriers();
        }

        // Ends a frame's update.
        private void Fade()
        {
            if (!rules.HasMotor)
            {
                return;
            }
            foreach (Entity e in view.Entities)
            {
                if (TrackOf(e.ID) is not Track t)
                {
                    continue;
                }
                if (!e.Owned || disabled)
                {
                    Bridge(e, t);
                }
                t.Offset = Faded(e, t.Offset);
                if (t.Offset.Len() < MinOffset)
                {
                    t.Offset = default;
                }
            }
        }

        // Returns what this frame leaves of an offset. One that is ahead of the player's walk fades more slowly than that, which would otherwise go backward.
        private Vec Faded(Entity e, Vec offset)
        {
            Vec left = Vec.Lerp(offset, default, frame.Length, frame.Length + FadeTime);
            if (left == offset || !e.Owned || disabled || e.Dead || e.Motion.End != 0)
            {
                return left;
            }
            Vec step = NextStep(e, Clock.WholeTick).Position - e.Position;
            bool isAhead = step.X.Raw * offset.X.Raw + step.Z.Raw * offset.Z.Raw > 0;
            if (!isAhead)
            {
                return left;
            }
            long perSecond = Math.Max(step.Len().Raw * rules.TickRate * 3 / 4, MinFade.Raw);
            long most = perSecond * frame.Length / Clock.Second;
            return offset.Dist(left).Raw <= most ? left : Vec.Lerp(offset, default, most, offset.Len().Raw);
        }

        // Smooths the change between showing another's past and showing its dash or knockback.
        private void Bridge(Entity e, Track t)
        {
            Vec position = Unsmoothed(e, t).Position;
            bool fromView = ShowsView(e, t);
            if (fromView != t.FromView || e.Warps != t.ShownWarps)
            {
                Smooth(e.ID, t.Shown, position);
            }
            (t.Shown, t.ShownWarps, t.FromView) = (position, e.Warps, fromView);
        }

        private void NoteForesight()
        {
            foreseen.Clear();
            if (!rules.HasMotor || disabled)
            {
                return;
            }
            foreach (Entity e in view.Entities)
            {
                if (e.Owned && tracks.ContainsKey(e.ID))
                {
                    foreseen.Add((e.ID, e.Position, Ahead(e).Position));
                }
            }
        }

        // Compares that with what the new view, or else the confirmed state, has for the same tick.
        private void CorrectMoves(long tick)
        {
            foreach ((uint id, Vec old, Vec oldAhead) in foreseen)
            {
                if (view.Entity(id) is not Entity e || TrackOf(id) is not Track t || (tick != view.Tick && !t.Has(tick)))
                {
                    continue;
                }
                Vec position = e.Position;
                if (tick == view.Tick)
                {
                    Smooth(id, oldAhead, Ahead(e).Position);
                }
                else
                {
                    position = t.PoseAt(tick).Position;
                    Smooth(id, old, position);
                }
                if (position == old)
                {
                    continue;
                }
                misses.Add(new Event { Kind = EventKind.MoveCorrected, Tick = view.Tick, Entity = id, Position = e.Position, Value = position.Dist(old) });
            }
        }
    }
}
