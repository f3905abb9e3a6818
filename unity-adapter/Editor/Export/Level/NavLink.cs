#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>
    /// A link between two places, in world space. Its components are read by name: NavMeshLink is in a package that a
    /// project may lack, and Unity is about to remove OffMeshLink.
    /// </summary>
    internal sealed class NavLink
    {
        public const int NotWalkable = 1;

        /// <summary>The most between the lanes of a wide link, since the server's links have no width.</summary>
        private const float LaneSpacing = 2;

        public readonly string Name;
        public readonly bool TwoWay;

        private readonly Vector3 start, end;

        /// <summary>From one edge of it to the other.</summary>
        private readonly Vector3 across;

        public NavLink(string name, Vector3 start, Vector3 end, bool twoWay, Vector3 across = default)
        {
            Name = name;
            TwoWay = twoWay;
            this.start = start;
            this.end = end;
            this.across = across;
        }

        public IEnumerable<(Vector3 Start, Vector3 End)> Lanes
        {
            get
            {
                // The middle, and as many to each side.
                int each = (int)Math.Ceiling(Math.Round(across.magnitude / 2 / LaneSpacing, 3));
                return Enumerable.Range(-each, 2 * each + 1).Select(lane => across * lane / Math.Max(2 * each, 1)).Select(aside => (start + aside, end + aside));
            }
        }

        /// <summary>Returns null unless the component is a link that this type of agent can take.</summary>
        public static NavLink? Of(Component component, int agentType)
        {
            bool legacy = Reflect.Is(component, "UnityEngine.AI.OffMeshLink");
            if (!legacy && !Reflect.IsNavigation(component, "NavMeshLink")) return null;
            // NavMeshLink has no "activated" before version 2 of its package.
            if (Reflect.Member(component, "activated") is false || Reflect.Member(component, "area") is NotWalkable) return null;
            if (legacy) return OfOffMeshLink(component);
            return Equals(Reflect.Member(component, "agentTypeID"), agentType) ? OfNavMeshLink(component) : null;
        }

        public void AddTo(Fingerprint sources) => sources.Add(Name).Add(start, end, across).Add(TwoWay);

        private static NavLink? OfOffMeshLink(Component link) => PlaceOf(link, "startTransform") is Vector3 start && PlaceOf(link, "endTransform") is Vector3 end
            ? new NavLink(SceneContents.PathOf(link.transform), start, end, Reflect.Member(link, "biDirectional") is true)
            : null;

        private static NavLink OfNavMeshLink(Component link)
        {
            // It moves and turns with its object, but is not scaled.
            Transform t = link.transform;
            Vector3 start = PlaceOf(link, "startTransform") ?? t.position + t.rotation * (Vector3)Reflect.Member(link, "startPoint")!;
            Vector3 end = PlaceOf(link, "endTransform") ?? t.position + t.rotation * (Vector3)Reflect.Member(link, "endPoint")!;
            Vector3 along = Quaternion.Inverse(t.rotation) * (end - start);
            Vector3 right = t.rotation * new Vector3(along.z, 0, -along.x).normalized;
            float width = Limits.Within((float)Reflect.Member(link, "width")!, "width", SceneContents.Describe(t));
            return new NavLink(SceneContents.PathOf(t), start, end, Reflect.Member(link, "bidirectional") is true, right * width);
        }

        private static Vector3? PlaceOf(Component link, string property) => Reflect.Member(link, property) is Transform t && t != null ? t.position : (Vector3?)null;
    }
}
