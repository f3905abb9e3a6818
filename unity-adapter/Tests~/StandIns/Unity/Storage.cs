#nullable disable
using System;
using System.IO;
using System.Text;
using StandIns;
using UnityEngine;

namespace StandIns
{
    public static partial class UnityLoop
    {
        /// <summary>As a player's, it outlasts a run.</summary>
        public static string PersistentDataPath { get; set; } = Path.Combine(AppContext.BaseDirectory, "persistent");

        /// <summary>Imports a .bytes file as a resource.</summary>
        public static void AddResource(string path, byte[] bytes) => Resources[path] = new TextAsset(Encoding.UTF8.GetString(bytes)) { Imported = bytes };
    }
}

namespace UnityEngine
{
    public partial class Application
    {
        public static string persistentDataPath => UnityLoop.PersistentDataPath;
    }

    public partial class TextAsset
    {
        internal byte[] Imported;

        public byte[] bytes => (byte[])Imported?.Clone() ?? Encoding.UTF8.GetBytes(text);
    }

    public sealed partial class Resources
    {
        // Unity reads an unloaded asset again when it is next used, so nothing shows.
        public static void UnloadAsset(Object assetToUnload) { }
    }
}
