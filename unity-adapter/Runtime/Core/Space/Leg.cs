#nullable enable

namespace GasMirror.Core
{
    /// <summary>A straight stretch of a projectile's flight.</summary>
    internal struct Leg
    {
        public Vec From, To;
        /// <summary>The shares of the tick between which it is flown. Bodies in a motion move on meanwhile.</summary>
        public Value Start, End;

        /// <summary>The point at a distance along the leg.</summary>
        public readonly Vec At(Value distance) => From + (To - From).WithLen(distance);

        /// <summary>
        /// Reports whether a point on the leg comes within reach of a body that moves evenly, during the whole
        /// tick, from one place to another. If so, it says how far along that is and where the body then is.
        /// </summary>
        public readonly bool Meets(Vec before, Vec after, Value reach, out Value distance, out Vec body)
        {
            (before, after) = (Vec.Lerp(before, after, Start.Raw, Value.Scale), Vec.Lerp(before, after, End.Raw, Value.Scale));
            // Seen from the body, the point flies straight too.
            Vec from = From - before, to = To - after;
            bool hit = Vec.Sweep(from, to, default, reach, out distance);
            body = before;
            if (distance == Value.Zero || before == after) return hit;
            long part = distance.Raw, whole = from.Dist(to).Raw;
            distance = From.Dist(Vec.Lerp(From, To, part, whole));
            body = Vec.Lerp(before, after, part, whole);
            return hit;
        }
    }
}
