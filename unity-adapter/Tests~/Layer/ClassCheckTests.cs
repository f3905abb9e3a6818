using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class ClassCheckTests
{
    [Test]
    private static void AClassThatDiffersFromTheServersIsNamedAtConnect()
    {
        using var rig = new Rig();
        string Attempt(string content, string classes)
        {
            UnityLoop.Resources[Session.ContentResource] = new TextAsset(content);
            UnityLoop.Resources[ClassCheck.Resource] = new TextAsset(classes);
            rig.Manager.StartClient();
            rig.Frame();
            rig.Until(() => rig.Client.Status is ClientStatus.Joined or ClientStatus.Offline);
            string reason = rig.Client.DisconnectReason;
            rig.Manager.StopClient();
            return reason;
        }
        const string same = "behaviour Demo.Tank\n syncVar health int\n", changed = same + " syncVar fuel float\n";
        const string named = "The class Demo.Tank has gained \"syncVar fuel float\" since the export that the server has.";
        Assert.Equal("", Attempt("00000000000000aa", same));
        Assert.Contains(named, Attempt("00000000000000aa", changed));
        Assert.Contains(named, Attempt("00000000000000bb", changed));
    }
}
