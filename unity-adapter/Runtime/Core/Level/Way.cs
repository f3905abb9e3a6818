#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A straight way over the ground.</summary>
    internal readonly struct Way
    {
        /// <summary>The end, as a share of the length. One share is less than a step, however long the way.</summary>
        public const long Whole = 1L << 32;

        public readonly Point From, To;

        public Way(in Point from, in Point to)
        {
            From = from;
            To = to;
        }

        public Point At(long share) => Point.Lerp(From, To, share, Whole);

        /// <summary>The part that is within margin of a box, seen from above.</summary>
        public Part InBox(in Point low, in Point high, long margin) => Part.All
            .Where(From.X - low.X + margin, To.X - low.X + margin)
            .Where(high.X - From.X + margin, high.X - To.X + margin)
            .Where(From.Z - low.Z + margin, To.Z - low.Z + margin)
            .Where(high.Z - From.Z + margin, high.Z - To.Z + margin);

        /// <summary>Part of a way, in shares of its length.</summary>
        public readonly struct Part
        {
            public readonly long Enter, Exit;

            private Part(long enter, long exit)
            {
                Enter = enter;
                Exit = exit;
            }

            public static Part All => new Part(0, Whole);

            public static Part Nowhere => new Part(Whole, -1);

            public bool Empty => Enter > Exit;

            /// <summary>The part in which a quantity is not negative, given its values at the way's two ends.</summary>
            public Part Where(long first, long last)
            {
                if (first < 0 && last < 0) return Nowhere;
                if (first < 0) return new Part(Math.Max(Enter, Fine.MulDiv(Whole, -first, last - first)), Exit);
                if (last < 0) return new Part(Enter, Math.Min(Exit, Fine.MulDiv(Whole, first, first - last)));
                return this;
            }
        }
    }
}
