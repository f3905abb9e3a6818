#nullable enable
using System;
using System.IO;
using GasMirror.Core;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Finds a level in the build, or else in a cache of those that were downloaded.</summary>
    internal sealed class LevelStore : ILevelStore
    {
        /// <summary>The folder that holds HASH.bytes for each level: under Resources in a build, and under persistentDataPath for the cache.</summary>
        public const string ResourceFolder = "GasMirrorLevels";

        /// <summary>Past this, the cache loses the files that were used longest ago.</summary>
        public const long MaxCacheBytes = 256 << 20;

        const string Extension = ".bytes";

        static string CacheFolder => Path.Combine(Application.persistentDataPath, ResourceFolder);

        public Level? Load(RulesHash hash) => FromBuild(hash) ?? FromCache(hash);

        // A file that is cut short, or that two players on one machine write at once, fails its hash and is fetched again.
        public void Save(RulesHash hash, byte[] packed)
        {
            try
            {
                Directory.CreateDirectory(CacheFolder);
                MakeRoom(packed.Length);
                File.WriteAllBytes(PathOf(hash), packed);
            }
            catch (Exception e) when (IsDiskFault(e))
            {
                Debug.LogWarning($"gasmirror: a level could not be cached, so the next run will download it again. {e.Message}");
            }
        }

        static string PathOf(RulesHash hash) => Path.Combine(CacheFolder, hash + Extension);

        static bool IsDiskFault(Exception e) => e is IOException || e is UnauthorizedAccessException;

        static Level? FromBuild(RulesHash hash)
        {
            string name = ResourceFolder + "/" + hash;
            TextAsset asset = Resources.Load<TextAsset>(name);
            if (asset == null) return null;
            try
            {
                return LevelPack.Decode(asset.bytes, hash);
            }
            catch (ProtocolException e)
            {
                Debug.LogWarning($"gasmirror: the resource {name} is damaged ({e.Message}), so the level is downloaded. Export the manifest again.");
                return null;
            }
            finally
            {
                Resources.UnloadAsset(asset);
            }
        }

        static Level? FromCache(RulesHash hash)
        {
            var file = new FileInfo(PathOf(hash));
            Level? level = null;
            try
            {
                if (!file.Exists || file.Length > LevelPack.MaxBytes) return null;
                level = LevelPack.Decode(File.ReadAllBytes(file.FullName), hash);
                file.LastWriteTimeUtc = DateTime.UtcNow;
            }
            catch (Exception e) when (e is ProtocolException || IsDiskFault(e))
            {
                // The download replaces a damaged file.
            }
            return level;
        }

        static void MakeRoom(long bytes)
        {
            FileInfo[] newestFirst = new DirectoryInfo(CacheFolder).GetFiles("*" + Extension);
            Array.Sort(newestFirst, (a, b) => b.LastWriteTimeUtc.CompareTo(a.LastWriteTimeUtc));
            foreach (FileInfo file in newestFirst)
            {
                bytes += file.Length;
                if (bytes > MaxCacheBytes) file.Delete();
            }
        }
    }
}
