using System.Text;
using GasMirror.Core;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class LevelTests
{
    [Test]
    private static void ALevelIsDownloadedOnceAndThenComesFromMemoryOrTheCache()
    {
        using var rig = new LevelRig();
        List<float> progress = [];
        rig.Manager.StartClient();
        rig.Until(() => rig.Client.IsDownloading);
        rig.Until(() =>
        {
            progress.Add(rig.Client.DownloadProgress);
            Assert.Equal((ClientStatus.Joining, null), (rig.Client.Status, rig.Client.Player));
            return !rig.Client.IsDownloading;
        });
        Assert.SequenceEqual(progress.Order(), progress);
        Assert.True(progress[0] == 0 && progress.Exists(share => share is > 0 and < 1) && progress[^1] == 1);
        rig.Until(() => rig.Client.Status == ClientStatus.Joined);
        Assert.SequenceEqual(rig.Pack, File.ReadAllBytes(rig.CacheFile));

        Level first = rig.Level;
        rig.Client.Leave();
        rig.Until(() => rig.Client.Status == ClientStatus.Offline && !Mirror.NetworkClient.active);
        Assert.False(rig.JoinDownloads());
        Assert.True(ReferenceEquals(first, rig.Level), "it is not decoded again");

        rig.Restart();
        Assert.False(rig.JoinDownloads());

        File.WriteAllBytes(rig.CacheFile, rig.Pack[..^100]);
        rig.Restart();
        Assert.True(rig.JoinDownloads());
        Assert.SequenceEqual(rig.Pack, File.ReadAllBytes(rig.CacheFile));
        Rig.AssertQuiet();
    }

    [Test]
    private static void ALevelInTheBuildIsNotDownloadedUnlessItIsDamaged()
    {
        using var rig = new LevelRig();
        UnityLoop.AddResource("GasMirrorLevels/" + rig.Hash, rig.Pack);
        Assert.False(rig.JoinDownloads());
        Assert.False(File.Exists(rig.CacheFile));
        Rig.AssertQuiet();

        rig.Restart();
        UnityLoop.AddResource("GasMirrorLevels/" + rig.Hash, rig.Pack[..100]);
        Assert.True(rig.JoinDownloads());
        Assert.Contains("is damaged", UnityLoop.Logs.Single().Text);
    }

    [Test]
    private static void ADownloadGoesOnAfterAReconnect()
    {
        using var rig = new LevelRig();
        List<string> heard = rig.Hear();
        rig.Manager.StartClient();
        rig.Until(() => rig.Client.IsDownloading && rig.Client.DownloadProgress > 0);
        rig.Transport.Cut();
        rig.Until(() => rig.Client.Status == ClientStatus.Joined);
        Assert.SequenceEqual(["hello", "reconnecting", "reconnected", "joined"], heard.Select(line => line.Split(':')[0]));
        byte[] resumed = rig.Transport.Sent!.Where(message => message.Id == (ushort)MessageKind.Fetch).ElementAt(1).Body;
        Assert.NotEqual(0, resumed[18], "what it leaves out");
        Rig.AssertQuiet();
    }

    [Test]
    private static void TheCacheIsBoundedAndMayFail()
    {
        using var rig = new Rig(serve: false);
        string folder = Directory.CreateDirectory(Path.Combine(UnityLoop.PersistentDataPath = Repo.TempDir(), LevelStore.ResourceFolder)).FullName;
        foreach (int age in new[] { 1, 2 })
        {
            string path = Path.Combine(folder, age + ".bytes");
            using (FileStream sparse = File.Create(path)) sparse.SetLength(LevelStore.MaxCacheBytes / 2);
            File.SetLastWriteTimeUtc(path, DateTime.UtcNow.AddDays(-age));
        }
        new LevelStore().Save(default, [1]);
        Assert.SequenceEqual([default(RulesHash) + ".bytes", "1.bytes"], Directory.GetFiles(folder).Select(Path.GetFileName).Order());

        UnityLoop.PersistentDataPath = Path.Combine(folder, "1.bytes");
        new LevelStore().Save(default, [1]);
        Assert.Equal(LogType.Warning, UnityLoop.Logs.Single().Type);
        UnityLoop.PersistentDataPath = Repo.TempDir();
    }

    [Test]
    private static void APackIsCheckedBeforeItIsDecoded()
    {
        using var rig = new LevelRig();
        RulesHash hash = RulesHash.Read(new Reader().Reset(Convert.FromHexString(rig.Hash)));
        string Fault(byte[] pack, RulesHash name) => Assert.Throws<ProtocolException>(() => LevelPack.Decode(pack, name)).Message;
        Assert.Contains("does not match its hash", Fault(rig.Pack, default));
        Assert.Contains("its stated", Fault([(byte)(rig.Pack[0] ^ 1), .. rig.Pack[1..]], hash));
        Assert.Contains("does not inflate", Fault([9, 255, 255], hash));
        Fault([255, 255, 255, 127], hash);
        var random = new System.Random(1);
        for (int i = 0; i < 50; i++)
        {
            byte[] pack = rig.Pack[..random.Next(1, rig.Pack.Length - 8)];
            pack[random.Next(Math.Min(pack.Length, 64))] = (byte)random.Next(256);
            Fault(pack, hash);
        }
    }

    /// <summary>The layer's game with a level of some 50 kB, on a machine that has never run it.</summary>
    private sealed class LevelRig : Rig, IDisposable
    {
        private readonly Command server;
        private readonly Uri url;

        public LevelRig() : base(serve: false)
        {
            string game = Repo.TempDir(), built = Repo.TempDir();
            File.WriteAllText(Path.Combine(game, "game.yaml"), File.ReadAllText(Repo.PathOf("unity-adapter/Tests~/Layer/game.yaml")) + "solids: rubble.obj\n");
            File.WriteAllText(Path.Combine(game, "rubble.obj"), Rubble());
            Assert.Equal(0, Repo.Run(Repo.Gasmirror, "level", game, "--out", built).Status);
            string file = Directory.GetFiles(built).Single();
            (Hash, Pack) = (Path.GetFileNameWithoutExtension(file), File.ReadAllBytes(file));
            UnityLoop.PersistentDataPath = Repo.TempDir();
            server = Command.Serve(game, out url);
            Transport.Port = url.Port;
        }

        public string Hash { get; }
        public byte[] Pack { get; }
        public string CacheFile => Path.Combine(UnityLoop.PersistentDataPath, "GasMirrorLevels", Hash + ".bytes");
        public Level Level => Session.Current!.Predictor!.Rules.Scenes[0].Level!;

        /// <summary>Runs the game anew.</summary>
        public void Restart()
        {
            Play();
            Transport.Port = url.Port;
        }

        /// <summary>Joins, and reports whether it was sent any of the level.</summary>
        public bool JoinDownloads()
        {
            Transport.Sent!.Clear();
            Manager.StartClient();
            Until(() => Client.Status == ClientStatus.Joined);
            return Transport.Sent.Exists(message => message.Id == (ushort)MessageKind.Taken);
        }

        public new void Dispose()
        {
            base.Dispose();
            server.Dispose();
        }

        private static string Rubble()
        {
            var (text, random) = (new StringBuilder(), new System.Random(1));
            for (int i = 0; i < 5000; i++)
            {
                int x = random.Next(50, 900), z = random.Next(50, 900);
                for (int corner = 0; corner < 3; corner++) text.Append($"v {x + corner % 2}.{random.Next(10, 50)} {random.Next(9)} {z + corner / 2}.{random.Next(10, 50)}\n");
                text.Append("f -3 -2 -1\n");
            }
            return text.ToString();
        }
    }
}
