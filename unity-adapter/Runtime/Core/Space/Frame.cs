#nullable enable

namespace GasMirror.Core
{
    /// <summary>An orientation, as three fine unit vectors.</summary>
    internal readonly struct Frame
    {
        public readonly Vec Right, Up, Forward;

        private Frame(Vec right, Vec up, Vec forward)
        {
            Right = right;
            Up = up;
            Forward = forward;
        }

        /// <summary>The angles apply in Unity's order: Z, X, Y.</summary>
        public static Frame Euler(Vec degrees) =>
            new Frame(Rotate(Fine.One, 0, 0, degrees), Rotate(0, Fine.One, 0, degrees), Rotate(0, 0, Fine.One, degrees));

        /// <summary>Faces along dir, which is not zero, with no roll.</summary>
        public static Frame Look(Vec dir)
        {
            Vec right = dir.Right(), forward = dir.ToFine();
            return new Frame(right, forward.Cross(right).Unfine(), forward);
        }

        /// <summary>Expresses an offset in the frame's axes.</summary>
        public Vec Local(Vec v) => Vec.FromRaw(v.Along(Right), v.Along(Up), v.Along(Forward));

        /// <summary>The reverse of Local.</summary>
        public Vec World(Vec v) => Right.Ratio(v.X.Raw, Fine.One) + Up.Ratio(v.Y.Raw, Fine.One) + Forward.Ratio(v.Z.Raw, Fine.One);

        /// <summary>Takes another frame, which is given in this one's axes.</summary>
        public Frame World(in Frame inner) => new Frame(World(inner.Right), World(inner.Up), World(inner.Forward));

        private static Vec Rotate(long x, long y, long z, Vec degrees)
        {
            (x, y) = Fine.Spin(x, y, degrees.Z.Raw);
            (y, z) = Fine.Spin(y, z, degrees.X.Raw);
            return Vec.Rotate(Vec.FromRaw(x, y, z), degrees.Y);
        }
    }
}
