#nullable enable
using GasMirror.Core;

namespace GasMirror
{
    internal readonly partial struct Vec
    {
        /// <summary>Returns the level unit vector that is so many degrees clockwise from +z, seen from above.</summary>
        public static Vec Heading(Value yawDegrees) => Rotate(Forward, yawDegrees);

        /// <summary>Turns v about the y axis, clockwise seen from above. Multiples of 90 degrees are exact.</summary>
        internal static Vec Rotate(Vec v, Value yawDegrees)
        {
            (long z, long x) = Fine.Spin(v.Z.Raw, v.X.Raw, yawDegrees.Raw);
            return FromRaw(x, v.Y.Raw, z);
        }

        /// <summary>
        /// The unit vector that lies at most maxDegrees from dir on the way to toward. If they are opposite it turns
        /// right. A zero vector yields to the other one, and two of them give Forward.
        /// </summary>
        internal static Vec Turn(Vec dir, Vec toward, Value maxDegrees)
        {
            if (dir.IsZero()) return toward.OrForward().Unit();
            if (toward.IsZero() || maxDegrees.Raw <= 0) return dir.Unit();
            Vec ahead = dir.ToFine();
            (long sin, long cos) = Fine.SinCos(maxDegrees.Raw);
            if (maxDegrees.Raw >= Fine.HalfTurn || ahead.Along(toward.ToFine()) >= cos) return toward.Unit();
            // This cross product is exact, so it is zero only for vectors on one line.
            Vec side = dir.Rescaled().Cross(toward.Rescaled()).ToFine().Cross(ahead).ToFine();
            if (side.IsZero()) side = dir.Right();
            return (ahead.Ratio(cos, Fine.One) + side.Ratio(sin, Fine.One)).Unit();
        }

        internal Vec OrForward() => IsZero() ? Forward : this;

        /// <summary>The level fine unit vector to the right, which is +x for a vertical direction.</summary>
        internal Vec Right()
        {
            Vec level = Flat().OrForward();
            return new Vec(level.Z, 0, -level.X).ToFine();
        }

        /// <summary>The direction as a fine unit vector. Zero stays zero.</summary>
        internal Vec ToFine() => WithLen(Value.FromRaw(Fine.One));

        internal Vec Unfine() => FromRaw(Fine.Unfine(X.Raw), Fine.Unfine(Y.Raw), Fine.Unfine(Z.Raw));

        /// <summary>The raw part in the direction of a fine unit vector.</summary>
        internal long Along(Vec unit) => Fine.Unfine(X.Raw * unit.X.Raw + Y.Raw * unit.Y.Raw + Z.Raw * unit.Z.Raw);

        /// <summary>The raw distance from the line through zero with the direction of a fine unit vector.</summary>
        internal long Across(Vec unit) => Cross(unit).Unfine().Len().Raw;

        /// <summary>Multiplies the raw integers, so the result has the product of the two scales.</summary>
        internal Vec Cross(Vec w) => FromRaw(
            Y.Raw * w.Z.Raw - Z.Raw * w.Y.Raw,
            Z.Raw * w.X.Raw - X.Raw * w.Z.Raw,
            X.Raw * w.Y.Raw - Y.Raw * w.X.Raw);
    }
}
