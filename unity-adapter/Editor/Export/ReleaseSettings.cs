#nullable enable
using System;
using System.Reflection;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>Reads the settings that not every Mirror has. That takes reflection, which a build cannot rely on.</summary>
    internal static class ReleaseSettings
    {
        public static void Complete(ComponentDescription component)
        {
            // Before v96.6.0, an animator goes by its field clientAuthority, whatever its sync direction.
            FieldInfo? authority = component.Behaviour is NetworkAnimator ? typeof(NetworkAnimator).GetField("clientAuthority") : null;
            if (authority != null && !authority.IsDefined(typeof(ObsoleteAttribute))) component.FromOwner = (bool)authority.GetValue(component.Behaviour);
            if (component.Transform is not { Hybrid: true } hybrid) return;
            hybrid.PositionPrecision = Precision("positionPrecision");
            hybrid.RotationPrecision = Precision("rotationPrecision");
            hybrid.ScalePrecision = Precision("scalePrecision");

            float Precision(string name) => Reflect.Member(component.Behaviour, name) as float? ?? 0;
        }
    }
}
