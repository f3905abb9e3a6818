#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>What both ends must agree on about a networked prefab or scene object, since none of it is on Mirror's wire.</summary>
    internal sealed class PrefabLayout
    {
        public string Name { get; set; } = "";

        /// <summary>0 for a scene object.</summary>
        public uint AssetID { get; set; }

        /// <summary>0 for a prefab.</summary>
        public ulong SceneID { get; set; }

        /// <summary>Its NetworkBehaviours, in Unity's order.</summary>
        public List<ComponentLayout> Components { get; set; } = new List<ComponentLayout>();

        /// <summary>Reads the body of a Layout message.</summary>
        public static ServerLayout Decode(ReadOnlySpan<byte> body) => new LayoutReader(body).Prefabs();
    }

    /// <summary>One NetworkBehaviour of a prefab, with its settings in the inspector.</summary>
    internal sealed class ComponentLayout
    {
        /// <summary>The C# class with its namespace.</summary>
        public string Type { get; set; } = "";

        /// <summary>The sync direction Client To Server.</summary>
        public bool FromOwner { get; set; }

        /// <summary>The sync mode Owner.</summary>
        public bool OwnerOnly { get; set; }

        /// <summary>The sync method Hybrid.</summary>
        public bool Hybrid { get; set; }

        /// <summary>Set for a NetworkTransform of any kind.</summary>
        public TransformLayout? Transform { get; set; }

        /// <summary>The server runs it as a NetworkAnimator.</summary>
        public bool Animator { get; set; }

        /// <summary>It is an animator of which the manifest gives no layers.</summary>
        public bool BareAnimator { get; set; }
    }

    /// <summary>The settings of a NetworkTransform.</summary>
    internal sealed class TransformLayout
    {
        /// <summary>Set for NetworkTransformUnreliable.</summary>
        public bool Unreliable { get; set; }

        /// <summary>Set for NetworkTransformHybrid.</summary>
        public bool Hybrid { get; set; }

        /// <summary>It moves a child, and not the object itself.</summary>
        public bool Child { get; set; }

        /// <summary>It is a child of which an older manifest gives no path, and no settings.</summary>
        public bool Bare { get; set; }

        /// <summary>The coordinate space World, which the server knows only of a child.</summary>
        public bool World { get; set; }

        public bool Position { get; set; }
        public bool Rotation { get; set; }
        public bool Scale { get; set; }
        public bool CompressRotation { get; set; }

        /// <summary>Lets the owner's CmdTeleport through.</summary>
        public bool AllowTeleport { get; set; }

        public float PositionPrecision { get; set; }
        public float RotationPrecision { get; set; }
        public float ScalePrecision { get; set; }

        /// <summary>The sync interval in seconds.</summary>
        public double Interval { get; set; }
    }
}
