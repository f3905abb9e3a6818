using System.Text.RegularExpressions;
using GasMirror.Core;

namespace GasMirror.Tests;

internal sealed record Message(MessageKind Kind, byte[] Body)
{
    public override string ToString() => $"{Kind} {Convert.ToHexString(Body)}";
}

/// <summary>Keeps what a client sends.</summary>
internal sealed class Tape : ISender
{
    public List<Message> Messages { get; } = [];

    public void Send(MessageKind kind, ReadOnlySpan<byte> body) => Messages.Add(new(kind, body.ToArray()));

    public static List<Message> Flush(Client client)
    {
        var tape = new Tape();
        client.Flush(tape);
        return tape.Messages;
    }
}

/// <summary>The exchange of docs/protocol.md, which a Go test pins to the real server.</summary>
internal static class Exchange
{
    public static string Document { get; } = File.ReadAllText(Repo.PathOf("docs/protocol.md")).ReplaceLineEndings("\n");

    /// <summary>Hello, Welcome, Rules, Clock, Snapshot, Changes, Request, Changes, Changes.</summary>
    public static Message[] Messages { get; } = Parse();

    /// <summary>Welcome, Rules, Clock, Snapshot, Changes.</summary>
    public static Message[] Join => Messages[1..6];

    /// <summary>Returns a client that has said hello and taken that many messages of the join.</summary>
    public static Client After(int count)
    {
        var client = new Client(default, null);
        Tape.Flush(client);
        foreach (Message message in Join[..count]) client.Receive(message.Kind, message.Body);
        return client;
    }

    // A message is a name, then indented lines of bytes, each with a note after a bar.
    private static Message[] Parse()
    {
        string listing = Regex.Match(Document, "## An exchange.*?```text\n(.*?)```", RegexOptions.Singleline).Groups[1].Value;
        return [.. Regex.Matches(Regex.Replace(listing, @"\|.*", ""), @"(?m)^([A-Z]\w+)\n((?: .*\n)*)").Select(match =>
            new Message(Enum.Parse<MessageKind>(match.Groups[1].Value), Convert.FromHexString(Regex.Replace(match.Groups[2].Value, @"\s", ""))))];
    }
}
