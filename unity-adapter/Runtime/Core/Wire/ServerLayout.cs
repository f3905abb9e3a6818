#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>The server's prefabs and scene objects, with what it knows of their classes.</summary>
    internal sealed class ServerLayout : List<PrefabLayout>
    {
        /// <summary>The description of the classes, as text. It is empty if the game's files have none.</summary>
        public string Classes { get; set; } = "";
    }
}
