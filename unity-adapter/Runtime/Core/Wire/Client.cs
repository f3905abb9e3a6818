#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace GasMirror.Core
{
    /// <summary>A client's end of our messages: it says hello, gets the rules and feeds a predictor.</summary>
    internal sealed partial class Client
    {
        /// <summary>The version of these messages.</summary>
        public const int Protocol = 2;

        public const int MaxText = 1024;

        /// <summary>Bounds a message that arrives in parts.</summary>
        public const int MaxBody = 16 << 20;

        private readonly Hello hello;
        private readonly Reader reader = new Reader();
        private Tables? cached; // the latest rules that it had
        private bool greeted, welcomed, owesReceipt; // on the present connection
        private RulesHash rulesHash;

        private byte[] parts = new byte[1024];
        private int partsLength;

        private bool wantAudit, auditing, audited;
        private string difference = "";

        /// <summary>
        /// Makes a client that will say hello on its first Flush. If cached is the
        /// server's rules, from an earlier connection, they are not sent again. Nor is a level that the shelf has.
        /// </summary>
        public Client(in Hello hello, Tables? cached, LevelShelf? shelf = null)
        {
            this.hello = hello;
            this.cached = cached;
            this.shelf = shelf ?? new LevelShelf();
        }

        /// <summary>Null until the client has the rules and their levels.</summary>
        public Predictor? Predictor { get; private set; }

        /// <summary>The server's rules, for the next connection to cache. Null until the client has them.</summary>
        public Tables? Rules => Predictor?.Rules;

        /// <summary>The name of the room, once the server has said it.</summary>
        public string Room { get; private set; } = "";

        /// <summary>Counts the client's moves to another room. Each brings a new predictor: abandon the old one.</summary>
        public ulong Visit { get; private set; }

        /// <summary>The game's prefabs. They come before the first spawn or a refusal, and are null if the server sent none.</summary>
        public ServerLayout? Layout { get; private set; }

        /// <summary>Asks for a fresh snapshot, to compare the client's state with.</summary>
        public void RequestAudit()
        {
            wantAudit = true;
            audited = false;
        }

        /// <summary>Reports whether the last RequestAudit is done, and gives its first difference or "".</summary>
        public bool Audit(out string difference)
        {
            difference = this.difference;
            return audited;
        }

        /// <summary>Sends what waits.</summary>
        public void Flush(ISender sender)
        {
            if (!greeted)
            {
                var w = new Writer();
                WriteHello(w);
                greeted = true;
                sender.Send(MessageKind.Hello, w.Bytes);
                return;
            }
            if (owesReceipt)
            {
                owesReceipt = false;
                sender.Send(MessageKind.Receipt, default);
            }
            FlushDownload(sender);
            if (Predictor == null)
            {
                return;
            }
            Predictor.Flush(sender);
            Predictor.FlushBases(sender);
            if (wantAudit)
            {
                wantAudit = false;
                auditing = true;
                sender.Send(MessageKind.AuditRequest, default);
            }
        }

        /// <summary>Sends what belongs on the unreliable channel. Lossy says that it is not the reliable one in disguise.</summary>
        public void FlushUnreliable(ISender sender, bool lossy)
        {
            if (Predictor == null || !welcomed)
            {
                return;
            }
            Predictor.FlushSteering(sender, lossy);
            if (lossy)
            {
                Predictor.FlushRepeats(sender);
            }
        }

        /// <summary>
        /// Takes a message, and does not keep its body. After a <see cref="ProtocolException"/>
        /// or a <see cref="RefusedException"/>, give up the connection.
        /// </summary>
        public void Receive(MessageKind kind, ReadOnlySpan<byte> body)
        {
            if (kind == MessageKind.Refusal) // it may come between parts
            {
                throw new RefusedException(TextOf(body));
            }
            Gather(body);
            if (kind == MessageKind.Part)
            {
                return;
            }
            var whole = new ReadOnlySpan<byte>(parts, 0, partsLength);
            partsLength = 0;
            try
            {
                Take(kind, whole);
            }
            catch (ProtocolException e)
            {
                throw new ProtocolException($"bad {kind} message: {e.Message}", e);
            }
        }

        // The server may have cut it inside a character.
        private static string TextOf(ReadOnlySpan<byte> body)
        {
            Encoding lenient = Encoding.GetEncoding("utf-8", EncoderFallback.ReplacementFallback, new DecoderReplacementFallback(""));
            return lenient.GetString(body.Slice(0, Math.Min(body.Length, MaxText)));
        }

        private void Gather(ReadOnlySpan<byte> body)
        {
            if (body.Length > MaxBody - partsLength)
            {
                throw new ProtocolException($"a message in parts is over the limit of {MaxBody} bytes");
            }
            int length = partsLength + body.Length;
            if (length > parts.Length)
            {
                Array.Resize(ref parts, Math.Min(2 * length, MaxBody));
            }
            body.CopyTo(parts.AsSpan(partsLength));
            partsLength = length;
        }

        private void Take(MessageKind kind, ReadOnlySpan<byte> body)
        {
            switch (kind)
            {
                case MessageKind.Welcome:
                    TakeWelcome(body);
                    break;
                case MessageKind.Choice when unanswered.Count > 0:
                    TakeChoice(body);
                    break;
                case MessageKind.Layout when Layout == null: // a stale client gets one with no welcome
                    Layout = PrefabLayout.Decode(body);
                    break;
                case MessageKind.Rules when welcomed && cached?.Hash != rulesHash:
                    TakeRules(body);
                    break;
                case MessageKind.Level when awaited.Count > 0:
                    TakePiece(body);
                    break;
                case MessageKind.Changes when welcomed && Predictor != null:
                    Predictor.Changes(body);
                    break;
                case MessageKind.Snapshot when welcomed && Predictor != null:
                    Predictor.Snapshot(body);
                    break;
                case MessageKind.Audit when welcomed && Predictor != null:
                    auditing = false;
                    difference = Predictor.Audit(body);
                    audited = true;
                    break;
                case MessageKind.Clock when welcomed && Predictor != null:
                    reader.Reset(body);
                    Predictor.FollowClock(reader.Range(0, Codec.MaxTick), reader.Range(0, 1L << 62));
                    break;
                default:
                    throw new ProtocolException("it is not expected now");
            }
        }

        private void TakeWelcome(ReadOnlySpan<byte> body)
        {
            reader.Reset(body);
            int version = reader.Range(0, ushort.MaxValue);
            if (version != Protocol)
            {
                string older = Protocol < version ? "the client (its gasmirror Unity package)" : "the server";
                throw new ProtocolException($"the versions of gasmirror differ: the client speaks protocol {Protocol} and the server {version}, so update {older}");
            }
            RulesHash hash = RulesHash.Read(reader);
            string room = reader.String(Hello.MaxName);
            ulong visit = reader.Uvarint();
            if (visit != Visit)
            {
                LeaveWorld();
            }
            else if (welcomed)
            {
                throw new ProtocolException("it is not expected now");
            }
            else if (Predictor != null && hash != rulesHash)
            {
                throw new ProtocolException("the rules have changed since the last connection");
            }
            TakeToken();
            Entrant = reader.More ? reader.UInt32() : 0;
            rulesHash = hash;
            Room = room;
            Visit = visit;
            welcomed = true;
            if (Predictor == null && cached != null && rulesHash == cached.Hash)
            {
                EnterWorld(cached);
            }
        }

        // Keeps only the rules and levels, which the next room may have too.
        private void LeaveWorld()
        {
            Predictor = null;
            RestartDownload();
            Layout = null;
            wantAudit = wantAudit || auditing;
        }

        private void TakeRules(ReadOnlySpan<byte> body)
        {
            if (RulesHash.Of(body) != rulesHash)
            {
                throw new ProtocolException("the rules do not match their hash");
            }
            cached = Tables.Decode(body);
            EnterWorld(cached);
        }
    }
}
