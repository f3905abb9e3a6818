#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class Surface
    {
        // These find where a dash touches an obstacle, to within the slack.
        private const int Halvings = 10;
        // A search for a free place tries so many bearings on each of so many rings.
        private const int Bearings = 16, MaxRings = 64;

        // Bounds one advance of a dash, so that its height keeps to the ground's.
        private static readonly Value LookAhead = Value.One;

        public Vec Travel(Vec from, Vec to)
        {
            to = Mesh is Ground mesh ? mesh.Trace(from, to, out _) : OnFlatGround(to);
            return March(from, to, throughAir: false);
        }

        public Vec Along(Vec from, Vec to) => Glide(from, to, out _);

        /// <summary>Reports whether no obstacle stands across a link.</summary>
        public bool IsOpen(Vec from, Vec to) => March(from, to, throughAir: true) == to;

        public Vec Place(Vec at)
        {
            at = Land(at);
            if (Ease(at, out Vec eased)) return eased;
            Value distance = Stride;
            for (int ring = 0; ring < MaxRings; ring++)
            {
                for (long bearing = 0; bearing < Bearings; bearing++)
                {
                    Vec heading = Vec.Heading(Value.FromRaw(bearing * Fine.FullTurn / Bearings));
                    Vec tried = Land((at + heading.WithLen(distance)).Clamp());
                    if (IsFree(tried)) return tried;
                }
                distance += Value.Max(Stride, Value.FromRaw(distance.Raw / 8));
            }
            return at;
        }

        // Returns how far a body gets on a straight way before an obstacle stops it.
        private Vec March(Vec from, Vec to, bool throughAir)
        {
            Value length = from.Dist(to);
            Vec at = from;
            Value gap = Nearest(from, LookAhead).Gap;
            Value deepest = Value.Min(gap, -Slack);
            for (Value done = Value.Zero; done < length;)
            {
                Value ahead = Value.Min(done + Value.Max(gap, Stride), length);
                Vec reached = Point(ahead);
                gap = Nearest(reached, LookAhead).Gap;
                if (gap >= deepest)
                {
                    (at, done) = (reached, ahead);
                    continue;
                }
                for (int halving = 0; halving < Halvings; halving++)
                {
                    Value middle = Value.FromRaw((done + ahead).Raw / 2);
                    if (Nearest(Point(middle), Value.Zero).Gap >= deepest) done = middle;
                    else ahead = middle;
                }
                return Point(done);
            }
            return to;

            Vec Point(Value distance)
            {
                Vec point = Vec.Lerp(from, to, distance.Raw, length.Raw);
                return throughAir ? point : Along(at, point);
            }
        }

        // Returns the nearest point on the ground.
        private Vec Land(Vec at)
        {
            if (Mesh is not Ground mesh) return OnFlatGround(at);
            Value anywhere = Vec.Limit.Times(4);
            mesh.Nearest(at, anywhere, out Vec on);
            return on;
        }

        // Pushes a body out of obstacles by their nearest sides.
        private bool Ease(Vec from, out Vec at)
        {
            at = from;
            for (int push = 0; push < MaxPushes; push++)
            {
                Contact c = Nearest(at, Value.Zero);
                if (c.Gap >= -Slack) return true;
                at = Along(at, (at + c.Out.WithLen(-c.Gap)).Clamp());
            }
            return false;
        }
    }
}
