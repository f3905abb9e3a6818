#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>The hole that an obstacle cuts in the ground: an octagon round it, wider by the agent's radius. Unity cuts it only once the game runs.</summary>
    internal sealed class Carving
    {
        private const int Sides = 8;

        /// <summary>The inside is where a point's dot product with each normal is below that side's offset.</summary>
        private readonly (Vector3 Normal, float Offset)[] sides;
        private readonly float bottom, top;

        public Carving(ColliderShape shape, float yaw, float agentRadius, float agentHeight)
        {
            sides = Enumerable.Range(0, Sides)
                .Select(side => Quaternion.Euler(0, yaw + side * 360f / Sides, 0) * Vector3.forward)
                .Select(normal => (normal, shape.Farthest(normal) + agentRadius)).ToArray();
            bottom = shape.Bottom - agentHeight;
            top = shape.Top;
        }

        public void AddTo(Fingerprint sources)
        {
            sources.Add(bottom, top);
            foreach ((Vector3 normal, float offset) in sides) sources.Add(normal).Add(offset);
        }

        public bool Contains(Vector3 point) => point.y > bottom && point.y < top && sides.All(side => Outside(point, side) < 0);

        /// <summary>Adds what is left of a convex polygon to a list, as convex pieces.</summary>
        public void Cut(List<Vector3> polygon, List<List<Vector3>> left)
        {
            if (IsBeside(polygon))
            {
                left.Add(polygon);
                return;
            }
            var pieces = new List<List<Vector3>>();
            List<Vector3> inside = polygon;
            foreach ((Vector3 normal, float offset) in sides)
            {
                pieces.Add(Clip(inside, (-normal, -offset)));
                inside = Clip(inside, (normal, offset));
            }
            bool onThisFloor = inside.Exists(corner => corner.y > bottom) && inside.Exists(corner => corner.y < top);
            if (inside.Count >= 3 && onThisFloor) left.AddRange(pieces.Where(piece => piece.Count >= 3));
            else left.Add(polygon);
        }

        private bool IsBeside(List<Vector3> polygon)
        {
            foreach ((Vector3, float) side in sides)
            {
                int outside = 0;
                while (outside < polygon.Count && Outside(polygon[outside], side) >= 0) outside++;
                if (outside == polygon.Count) return true;
            }
            return false;
        }

        /// <summary>Returns the part of a polygon that is inside a side.</summary>
        private static List<Vector3> Clip(List<Vector3> polygon, (Vector3, float) side)
        {
            var kept = new List<Vector3>();
            for (int i = 0; i < polygon.Count; i++)
            {
                Vector3 from = polygon[i], to = polygon[(i + 1) % polygon.Count];
                float here = Outside(from, side), there = Outside(to, side);
                if (here <= 0) kept.Add(from);
                if (here * there < 0) kept.Add(from + (to - from) * (here / (here - there)));
            }
            return kept;
        }

        private static float Outside(Vector3 point, (Vector3 Normal, float Offset) side) => Vector3.Dot(point, side.Normal) - side.Offset;
    }
}
