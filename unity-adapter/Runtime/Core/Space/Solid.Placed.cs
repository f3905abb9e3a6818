#nullable enable
using System;

namespace GasMirror.Core
{
    // A wall that something carries, where that now stands.
    internal sealed partial class Solid
    {
        /// <summary>How many points Spot gives.</summary>
        public const int Spots = SpotSteps + 2;

        private const int SpotSteps = 8;

        /// <summary>Takes the wall's centre and rotation as relative to a pose. Only the yaw of the facing counts.</summary>
        public Solid(in Wall wall, in Pose pose) : this(wall)
        {
            Frame turn = Frame.Look(pose.Facing.Flat().OrForward());
            Center = pose.Position + turn.World(Center);
            frame = turn.World(frame);
            bottom += pose.Position.Y.Raw;
            top += pose.Position.Y.Raw;
        }

        /// <summary>Whether it may be within reach of a segment.</summary>
        public bool Near(Vec from, Vec to, Value reach)
        {
            (Vec low, Vec high) = Bounds();
            return !new Segment(from, to).InBox(low - Vec.Splat(reach), high + Vec.Splat(reach)).Empty;
        }

        public bool Cast(Vec from, Vec to, out Value dist) => Cast(new Segment(from, to)).First(out dist);

        /// <summary>The distance to a point, or 0 for one inside.</summary>
        public Value DistanceTo(Vec point) => Value.FromRaw(Math.Max(Gap(point), 0));

        /// <summary>The point that is nearest to from, of those within a margin of the wall.</summary>
        public Vec Edge(Vec from, Value margin) => from - Normal(from).WithLen(Value.FromRaw(Math.Max(Gap(from) - margin.Raw, 0)));

        /// <summary>
        /// One of some points within a margin of the wall, one of which a shape with this axis is likely to hold if it
        /// meets the wall at all. For a sphere that is certain. Each is the nearest to some point of the axis.
        /// </summary>
        public Vec Spot(int index, Vec origin, Vec dir, Value length, Value margin)
        {
            if (index == 0) return Edge(origin, margin);
            var axis = new Segment(origin, origin + dir.OrForward().WithLen(length));
            if (index > 1) return Edge(Vec.Lerp(axis.From, axis.To, index - 1, SpotSteps), margin);
            long closest = Cast(axis).First(out Value crossing) ? crossing.Raw : (Center - origin).Along(dir.OrForward().ToFine());
            return Edge(axis.At(closest), margin);
        }
    }
}
