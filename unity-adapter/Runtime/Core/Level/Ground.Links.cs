#nullable enable

namespace GasMirror.Core
{
    /// <summary>Leads one way between two points of the ground, straight through whatever is between.</summary>
    internal readonly struct GroundLink
    {
        public readonly Vec From, To;

        public GroundLink(Vec from, Vec to) => (From, To) = (from, to);
    }

    internal sealed partial class Ground
    {
        /// <summary>Its own enumerator, so that a step of the motor allocates nothing.</summary>
        public struct LinksNear
        {
            private readonly Ground ground;
            private readonly Point near;
            private readonly long reach;
            private int mesh, next;

            public LinksNear(Ground ground, in Point near, long reach) : this()
            {
                (this.ground, this.near, this.reach) = (ground, near, reach);
                next = -1;
            }

            public GroundLink Current { get; private set; }

            public readonly LinksNear GetEnumerator() => this;

            public bool MoveNext()
            {
                for (; mesh < ground.meshes.Length; mesh++, next = -1)
                {
                    GroundLink[] links = ground.meshes[mesh].Links;
                    if (next < 0) next = FirstFrom(links, near.X - reach);
                    while (next < links.Length && links[next].From.X.Raw <= near.X + reach)
                    {
                        Current = links[next++];
                        if (Point.Square(new Point(Current.From), near) <= reach * reach) return true;
                    }
                }
                return false;
            }

            private static int FirstFrom(GroundLink[] links, long x)
            {
                int low = 0, high = links.Length;
                while (low < high)
                {
                    int middle = (low + high) / 2;
                    if (links[middle].From.X.Raw < x) low = middle + 1;
                    else high = middle;
                }
                return low;
            }
        }
    }
}
