#nullable enable
using System;
using System.Collections.Generic;
using GasMirror.Core;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>Writes a networked object's components, leaving out settings that have the game files' defaults.</summary>
    internal static class ComponentLines
    {
        public static IEnumerable<string> Of(NetworkIdentity identity)
        {
            // The same description that a client compares with the server's.
            foreach (ComponentDescription component in PrefabDescription.Of(identity).Components)
            {
                bool stock = component.Type.StartsWith("Mirror.NetworkTransform", StringComparison.Ordinal) ||
                    component.Type.StartsWith("Mirror.NetworkRigidbody", StringComparison.Ordinal);
                bool transform = stock || component.Transform != null;
                var entries = new List<string> { "type: " + Yaml.Text(component.Type) };
                if (component.FromOwner) entries.Add("syncDirection: clientToServer");
                else if (transform) entries.Add("syncDirection: serverToClient");
                if (component.OwnerOnly) entries.Add("syncMode: owner");
                if (!transform && IsHybrid(component)) entries.Add("syncMethod: hybrid");
                if (!stock && component.Transform != null) entries.Add(component.Transform.Unreliable ? "transform: unreliable" : "transform: reliable");
                if (transform && component.Child) entries.Add("child: true");
                if (component.MovesObject) AddTransform(entries, component, identity);
                else if (component.Hybrid && !component.Child)
                {
                    throw new ExportException($"{identity.name}: the server cannot move an object with {component.Type}. Use a reliable or an unreliable transform.");
                }
                yield return entries.Count == 1 ? Yaml.Text(component.Type) : Yaml.Map(entries);
            }
        }

        // Mirror v96.0.1 has no syncMethod.
        private static bool IsHybrid(ComponentDescription component) =>
            component.Behaviour.GetType().GetField("syncMethod")?.GetValue(component.Behaviour)?.ToString() == "Hybrid";

        private static void AddTransform(List<string> entries, ComponentDescription component, NetworkIdentity identity)
        {
            TransformLayout t = component.Transform!;
            if (!t.Position) entries.Add("syncPosition: false");
            if (!t.Rotation) entries.Add("syncRotation: false");
            if (t.Scale) entries.Add("syncScale: true");
            if (!t.CompressRotation) entries.Add("compressRotation: false");
            if (!t.Unreliable)
            {
                AddPrecision("positionPrecision", t.PositionPrecision);
                AddPrecision("scalePrecision", t.ScalePrecision);
            }
            entries.Add($"syncInterval: {Yaml.Number(Math.Round(t.Interval * 1000, 3))}ms");
            if (identity.TryGetComponent(out GasMirrorAllowTeleport _)) entries.Add("allowTeleport: true");

            void AddPrecision(string key, float precision)
            {
                // Both ends must divide by the very same float, or positions drift.
                if (precision <= 0 || precision > 1 || (float)Math.Round(precision, 4) != precision)
                {
                    throw new ExportException(FormattableString.Invariant(
                        $"{identity.name}: the {key} of {component.Type} is {precision}. Use 0.0001 to 1, with at most 4 decimal places."));
                }
                if (precision != 0.01f) entries.Add($"{key}: {Yaml.Number(precision)}");
            }
        }
    }
}
