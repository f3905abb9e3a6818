#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>What the display keeps of an entity with a motor.</summary>
    internal sealed class Track
    {
        /// <summary>Is added to what is shown, and fades. It hides a jump of the state.</summary>
        public Vec Offset;

        // These are of the last frame, for one that the player does not steer.
        public Vec Shown;
        public uint ShownWarps;
        public bool FromView;

        // The confirmed poses of the ticks up to last. They go back no further
        // than its last jump or motion, since the server rewinds no hit past one.
        private readonly Slice<Pose> poses;
        private readonly int most;
        private long last;

        /// <summary>Makes a track that keeps at least that many poses.</summary>
        public Track(Entity e, int most)
        {
            this.most = most;
            poses = Slice<Pose>.Reserved(2 * most);
            Shown = e.Position;
            ShownWarps = e.Warps;
        }

        /// <summary>Those of its last pose.</summary>
        public uint Warps { get; private set; }

        /// <summary>Notes e's pose at a tick, which may be the last again.</summary>
        public void Record(Entity e, long tick)
        {
            if (e.Warps != Warps || e.Motion.End != 0 || tick < last || tick > last + 1) poses.Clear();
            else if (tick == last && poses.Count > 0) poses.RemoveAt(poses.Count - 1);
            else if (poses.Count >= 2 * most) poses.RemoveRange(0, most);
            poses.Add(e.Pose);
            last = tick;
            Warps = e.Warps;
        }

        public bool Has(long tick) => tick <= last && last - tick < poses.Count;

        /// <summary>Returns the pose of the nearest tick that it has.</summary>
        public Pose PoseAt(long tick)
        {
            long age = Math.Clamp(last - tick, 0, poses.Count - 1);
            return poses[poses.Count - 1 - (int)age];
        }

        public Pose Interpolate(long phase)
        {
            long tick = phase / Clock.WholeTick, part = phase % Clock.WholeTick;
            Pose from = PoseAt(tick), to = PoseAt(tick + 1);
            var pose = new Pose(Vec.Lerp(from.Position, to.Position, part, Clock.WholeTick), to.Facing);
            if (from.Facing == to.Facing) return pose;
            Vec facing = Vec.Lerp(from.Facing, to.Facing, part, Clock.WholeTick);
            if (!facing.IsZero()) pose.Facing = facing.Unit();
            return pose;
        }
    }
}
