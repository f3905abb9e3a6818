#nullable enable
using System;
using System.IO;
using GasMirror.Core;
using Mirror;

namespace GasMirror
{
    /// <summary>Carries our messages over Mirror's connection, and times the link by Mirror's own pings.</summary>
    internal sealed class Link : ISender
    {
        readonly Action<MessageKind, ArraySegment<byte>> receive;
        readonly NetworkReader batch = new NetworkReader(new ArraySegment<byte>(Array.Empty<byte>()));
        byte[] outgoing = new byte[256];
        bool overhearing, heardSomething;

        public Link(Action<MessageKind, ArraySegment<byte>> receive) => this.receive = receive;

        public Timing Timing { get; } = new Timing();

        /// <summary>The body of a refusal, as soon as it is observed. Mirror drops it unread if the connection closes while a scene loads.</summary>
        public byte[]? Refusal { get; private set; }

        /// <summary>Returns whether anything has arrived since the last call.</summary>
        public bool TakeSignOfLife()
        {
            bool any = heardSomething;
            heardSomething = false;
            return any;
        }

        public void Open()
        {
            NetworkClient.ReplaceHandler<WelcomeMessage>(m => receive(MessageKind.Welcome, m.Body), false);
            NetworkClient.ReplaceHandler<RefusalMessage>(m => receive(MessageKind.Refusal, m.Body), false);
            NetworkClient.ReplaceHandler<LayoutMessage>(m => receive(MessageKind.Layout, m.Body), false);
            NetworkClient.ReplaceHandler<RulesMessage>(m => receive(MessageKind.Rules, m.Body), false);
            NetworkClient.ReplaceHandler<ClockMessage>(m => receive(MessageKind.Clock, m.Body), false);
            NetworkClient.ReplaceHandler<SnapshotMessage>(m => receive(MessageKind.Snapshot, m.Body), false);
            NetworkClient.ReplaceHandler<ChangesMessage>(m => receive(MessageKind.Changes, m.Body), false);
            NetworkClient.ReplaceHandler<AuditMessage>(m => receive(MessageKind.Audit, m.Body), false);
            NetworkClient.ReplaceHandler<PartMessage>(m => receive(MessageKind.Part, m.Body), false);
            NetworkClient.ReplaceHandler<ChoiceMessage>(m => receive(MessageKind.Choice, m.Body), false);
            NetworkClient.ReplaceHandler<LevelMessage>(m => receive(MessageKind.Level, m.Body), false);
            overhearing = true;
            NetworkDiagnostics.InMessageEvent += Overhear;
        }

        /// <summary>Leaves the handlers for Mirror to clear, since it reports a late message that has none as an error.</summary>
        public void Close() => StopOverhearing();

        public void Send(MessageKind kind, ReadOnlySpan<byte> body)
        {
            if (body.Length > outgoing.Length) outgoing = new byte[2 * body.Length];
            body.CopyTo(outgoing);
            var copy = new ArraySegment<byte>(outgoing, 0, body.Length);
            if (kind == MessageKind.Request) NetworkClient.connection.Send(new RequestMessage { Body = copy });
            else if (kind == MessageKind.Steer) NetworkClient.connection.Send(new SteerMessage { Body = copy }, Channels.Unreliable);
            else if (kind == MessageKind.Repeat) NetworkClient.connection.Send(new RepeatMessage { Body = copy }, Channels.Unreliable);
            else if (kind == MessageKind.Basis) NetworkClient.connection.Send(new BasisMessage { Body = copy });
            else if (kind == MessageKind.Hello) NetworkClient.connection.Send(new HelloMessage { Body = copy });
            else if (kind == MessageKind.Receipt) NetworkClient.connection.Send(new ReceiptMessage { Body = copy });
            else if (kind == MessageKind.Goodbye) NetworkClient.connection.Send(new GoodbyeMessage { Body = copy });
            else if (kind == MessageKind.Fetch) NetworkClient.connection.Send(new FetchMessage { Body = copy });
            else if (kind == MessageKind.Taken) NetworkClient.connection.Send(new TakenMessage { Body = copy });
            else if (kind == MessageKind.Choose) NetworkClient.connection.Send(new ChooseMessage { Body = copy });
            else if (kind == MessageKind.MatchReady) NetworkClient.connection.Send(new MatchReadyMessage { Body = copy });
            else NetworkClient.connection.Send(new AuditRequestMessage { Body = copy });
        }

        /// <summary>
        /// Looks for pongs in a batch on its way to Mirror. NetworkTime offers only their
        /// average, which hides jitter and carries over from the last connection.
        /// </summary>
        public void Observe(ArraySegment<byte> data)
        {
            StopOverhearing();
            heardSomething = true;
            long now = Timing.Duration(NetworkTime.localTime);
            batch.SetBuffer(data);
            try
            {
                Timing.ObserveBatch(batch.ReadDouble(), now);
                while (batch.Remaining > 0)
                {
                    ulong size = Compression.DecompressVarUInt(batch);
                    if (size < sizeof(ushort) || size > (ulong)batch.Remaining) return;
                    int end = batch.Position + (int)size;
                    ushort id = batch.ReadUShort();
                    if (id == (ushort)MessageKind.Refusal) Refusal = batch.ReadBytesSegment(end - batch.Position).ToArray();
                    if (id == NetworkMessageId<NetworkPongMessage>.Id)
                    {
                        NetworkPongMessage pong = batch.Read<NetworkPongMessage>();
                        Timing.ObservePong(pong.localTime, pong.predictionErrorUnadjusted, now);
                    }
                    batch.Position = end;
                }
            }
            catch (EndOfStreamException)
            {
                // Mirror reads the batch next, and deals with a malformed one.
            }
        }

        // This boxes every message, so it serves only while no batch is observed. That lasts if a transport
        // is chosen and started in one frame, and keeps a copy of its callbacks to itself.
        void Overhear(NetworkDiagnostics.MessageInfo heard)
        {
            if (NetworkClient.connection == null) return;
            heardSomething = true;
            long now = Timing.Duration(NetworkTime.localTime);
            Timing.ObserveBatch(NetworkClient.connection.remoteTimeStamp, now);
            if (heard.message is NetworkPongMessage pong) Timing.ObservePong(pong.localTime, pong.predictionErrorUnadjusted, now);
        }

        void StopOverhearing()
        {
            if (overhearing) NetworkDiagnostics.InMessageEvent -= Overhear;
            overhearing = false;
        }
    }
}
