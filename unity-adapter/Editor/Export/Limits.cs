#nullable enable
using System;
using System.Text;
using System.Text.RegularExpressions;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>What the server's loader takes. Anything else is refused here, where it still has its name in Unity.</summary>
    internal static class Limits
    {
        public const int FileBytes = 256 << 10, FileTokens = 50_000, MapKeys = 4096;

        /// <summary>Three quarters of a game's. The rest is for the designer's files.</summary>
        public const int ExportBytes = 24 << 20, ExportValues = 1_500_000;

        /// <summary>Of walls, prefabs and scene objects, each. So many walls leave a quarter of the compiled rules free at the least.</summary>
        public const int Things = 65_536;
        public const int Scenes = 4096, Components = 64;

        /// <summary>Of one scene.</summary>
        public const int GroundTriangles = 1_000_000, SolidTriangles = 1_000_000, Links = 65_536;

        /// <summary>What a scene's terrains are simplified to. Each client holds them, so this is well below what the server takes.</summary>
        public const int TerrainTriangles = 200_000;

        /// <summary>Of a coordinate, a size or a scale.</summary>
        public const float Extent = 50_000;

        private const int NameBytes = 255, MostSendRate = 1000;

        public static void CheckCount(int count, int most, string things, string where)
        {
            if (count > most) throw new ExportException(FormattableString.Invariant($"{where} has {count} {things}, and the limit is {most}."));
        }

        public static int SendRate(int rate) => rate >= 1 && rate <= MostSendRate
            ? rate
            : throw new ExportException(FormattableString.Invariant($"The NetworkManager's Send Rate is {rate}. Use 1 to {MostSendRate}."));

        /// <summary>Checks a position, a size or a scale.</summary>
        public static Vector3 Within(Vector3 v, string what, string path) =>
            new Vector3(Within(v.x, what, path), Within(v.y, what, path), Within(v.z, what, path));

        public static float Within(float value, string what, string path) => Math.Abs(value) <= Extent
            ? value
            : throw new ExportException(FormattableString.Invariant($"The {what} of {path} comes to {value}, and the server takes only -{Extent} to {Extent}."));

        public static Quaternion Rotation(Quaternion q, string path) =>
            float.IsFinite(q.x + q.y + q.z + q.w) ? q : throw new ExportException($"The rotation of {path} is not a number.");

        public static string Unit(string name, string path) =>
            Matching(name.Trim(), @"^[\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)*\z", $"The unit of {path}", "letters, digits, _ and -, with single dots between the parts");

        public static string Team(string name, string path) =>
            Matching(name.Trim(), @"^[\p{L}\p{M}\p{N}_./ -]+\z", $"The team of {path}", "letters, digits, spaces and _ - . /");

        public static string Text(string text, string what)
        {
            CheckCount(Encoding.UTF8.GetByteCount(text), NameBytes, "bytes", $"{what}, {text},");
            return text;
        }

        private static string Matching(string name, string pattern, string what, string allowed) =>
            Regex.IsMatch(name, pattern) ? Text(name, what) : throw new ExportException($"{what}, \"{name}\", is not a name. Use {allowed}.");
    }
}
