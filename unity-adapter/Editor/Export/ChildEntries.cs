#nullable enable
using System.Collections.Generic;
using System.Linq;
using Mirror;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Writes which child a transform moves, and where that rests.</summary>
    internal static class ChildEntries
    {
        public static IEnumerable<string> Of(ComponentDescription component, List<ComponentDescription> all, NetworkIdentity identity)
        {
            Transform root = identity.transform, target = component.Target!;
            string? path = PathOf(target, root);
            if (path == null) return new[] { "child: true" }; // a target outside the object has no rest pose in it
            string where = identity.name + "/" + path;
            Transform anchor = target.parent;
            while (anchor != root && !all.Any(other => other.Target == anchor)) anchor = anchor.parent;

            var entries = new List<string> { "child: true", "target: " + Yaml.Text(path) };
            AddPose(entries, "rest", target, target.parent, where);
            AddPose(entries, "parent", target.parent, anchor, where);
            if (component.Transform!.World) entries.Add("coordinateSpace: world");
            return entries;
        }

        private static string? PathOf(Transform child, Transform root) =>
            child.parent == null ? null :
            child.parent == root ? NameOf(child) :
            PathOf(child.parent, root) is string above ? above + "/" + NameOf(child) : null;

        // Siblings of one name are numbered from the second on, since a path must lead to one object.
        private static string NameOf(Transform child)
        {
            string name = Yaml.Name(child.name);
            int earlier = Enumerable.Range(0, child.GetSiblingIndex()).Count(i => Yaml.Name(child.parent.GetChild(i).name) == name);
            return earlier == 0 ? name : $"{name}~{earlier + 1}";
        }

        /// <summary>Adds the pose of a transform within an ancestor. It goes by local poses, which are exact and hold at any scale of the root.</summary>
        private static void AddPose(List<string> entries, string key, Transform inner, Transform ancestor, string where)
        {
            (Vector3 position, Quaternion rotation, Vector3 scale) = (Vector3.zero, Quaternion.identity, Vector3.one);
            for (Transform step = inner; step != ancestor; step = step.parent)
            {
                position = step.localPosition + step.localRotation * Vector3.Scale(step.localScale, position);
                rotation = step.localRotation * rotation;
                scale = Vector3.Scale(step.localScale, scale);
            }
            List<string> parts = Yaml.Place(position, rotation, where).Concat(Yaml.Scale(scale, where)).Where(part => part != "at: [0, 0, 0]").ToList();
            if (parts.Count > 0) entries.Add($"{key}: {Yaml.Map(parts)}");
        }
    }
}
