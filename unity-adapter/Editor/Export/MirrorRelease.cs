#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Mirror;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>The project's release of Mirror.</summary>
    internal static class MirrorRelease
    {
        public static readonly Version Oldest = new Version(94, 12, 1);

        private const string Landmark = "Core/NetworkIdentity.cs";

        /// <summary>Whether this Mirror is older than the one that the server assumes. Its clock message has a field from v96.11.0 on.</summary>
        public static bool IsBeforeDefault => typeof(TimeSnapshotMessage).GetField("scaledTime") == null;

        /// <summary>Where version.txt belongs: in Mirror's folder, wherever that is.</summary>
        public static IEnumerable<string> VersionFiles() => AssetDatabase.GetAllAssetPaths()
            .Where(path => path.EndsWith("/" + Landmark, StringComparison.Ordinal))
            .Select(path => path[..^Landmark.Length] + "version.txt");

        /// <summary>Reads version.txt. Returns null if there is none, as in a clone of Mirror's repository.</summary>
        public static Version? OfProject() => VersionFiles()
            .Select(AssetDatabase.LoadAssetAtPath<TextAsset>)
            .Where(file => file != null)
            .Select(file => Regex.Match(file.text, @"^\W*v?([0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3})(?![0-9])"))
            .Where(match => match.Success)
            .Select(match => Version.Parse(match.Groups[1].Value))
            .FirstOrDefault();
    }
}
