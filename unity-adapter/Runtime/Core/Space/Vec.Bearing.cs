#nullable enable
using System;

namespace GasMirror
{
    internal readonly partial struct Vec
    {
        // What Bearing rounds to, which hides the rounding of unit vectors.
        private const int StepsPerDegree = 10;

        /// <summary>The degrees between two directions as seen from above, from 0 to 180. It is 0 if either has none.</summary>
        internal static Value Bearing(Vec a, Vec b)
        {
            a = a.Flat().Unit();
            b = b.Flat().Unit();
            long along = a.X.Raw * b.X.Raw + a.Z.Raw * b.Z.Raw;
            long across = Math.Abs(a.X.Raw * b.Z.Raw - a.Z.Raw * b.X.Raw);
            long step = Value.One.Raw / StepsPerDegree;
            int low = 0, high = 180 * StepsPerDegree;
            while (low < high)
            {
                int middle = (low + high) / 2;
                Vec edge = Heading(Value.FromRaw(middle * step + step / 2));
                if (edge.X.Raw * along >= edge.Z.Raw * across) high = middle;
                else low = middle + 1;
            }
            return Value.FromRaw(low * step);
        }
    }
}
