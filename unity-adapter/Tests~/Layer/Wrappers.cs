using Mirror;

namespace GasMirror.Tests.Layer;

/// <summary>A transport that passes everything on to another. The kinds differ in how they hand it their callbacks.</summary>
internal abstract class Wrapper : Transport
{
    public Transport Inner { get; set; } = null!;

    public override void ClientConnect(string address)
    {
        HandOver();
        Inner.ClientConnect(address);
    }

    public override bool ClientConnected() => Inner.ClientConnected();
    public override int GetMaxPacketSize(int channelId) => Inner.GetMaxPacketSize(channelId);
    public override void ClientSend(ArraySegment<byte> segment, int channelId) => Inner.ClientSend(segment, channelId);
    public override void ClientDisconnect() => Inner.ClientDisconnect();
    public override void ClientEarlyUpdate() => Inner.ClientEarlyUpdate();
    public override void ClientLateUpdate() => Inner.ClientLateUpdate();
    public override void Shutdown() => Inner.Shutdown();

    protected abstract void HandOver();
}

/// <summary>Copies them as they are, like MultiplexTransport, LatencySimulation and MiddlewareTransport.</summary>
internal sealed class CopyingWrapper : Wrapper
{
    protected override void HandOver()
    {
        Inner.OnClientConnected = OnClientConnected;
        Inner.OnClientDataReceived = OnClientDataReceived;
        Inner.OnClientError = OnClientError;
        Inner.OnClientDisconnected = OnClientDisconnected;
    }
}

/// <summary>Looks them up on each call, like EncryptionTransport.</summary>
internal sealed class ForwardingWrapper : Wrapper
{
    protected override void HandOver()
    {
        Inner.OnClientConnected = () => OnClientConnected?.Invoke();
        Inner.OnClientDataReceived = (batch, channel) => OnClientDataReceived?.Invoke(batch, channel);
        Inner.OnClientError = (error, text) => OnClientError?.Invoke(error, text);
        Inner.OnClientDisconnected = () => OnClientDisconnected?.Invoke();
    }
}

/// <summary>Keeps its copies where nothing can find them, as a game's own might.</summary>
internal sealed class HidingWrapper : Wrapper
{
    protected override void HandOver()
    {
        Inner.OnClientConnected = OnClientConnected.Invoke;
        Inner.OnClientDataReceived = OnClientDataReceived.Invoke;
        Inner.OnClientError = OnClientError.Invoke;
        Inner.OnClientDisconnected = OnClientDisconnected.Invoke;
    }
}
