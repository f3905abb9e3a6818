#nullable enable
using System;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>The project's release of Mirror.</summary>
    internal static class MirrorRelease
    {
        public static readonly Version Oldest = new Version(94, 12, 1);

        private const string Landmark = "Core/NetworkIdentity.cs";

        /// <summary>Reads version.txt in Mirror's folder, wherever that is. Returns null if there is none, as in a clone of Mirror's repository.</summary>
        public static Version? OfProject() => AssetDatabase.GetAllAssetPaths()
            .Where(path => path.EndsWith("/" + Landmark, StringComparison.Ordinal))
            .Select(path => AssetDatabase.LoadAssetAtPath<TextAsset>(path[..^Landmark.Length] + "version.txt"))
            .Where(file => file != null)
            .Select(file => Regex.Match(file.text, @"^\W*v?([0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3})(?![0-9])"))
            .Where(match => match.Success)
            .Select(match => Version.Parse(match.Groups[1].Value))
            .FirstOrDefault();
    }
}
