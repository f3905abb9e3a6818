#nullable enable
using System;
using System.ComponentModel;
using Mirror;

// Mirror hashes each type's full name into its id. They are public only because
// the Weaver registers them again in every assembly that refers to this one.
namespace GasMirror
{
    /// <summary>Carries the protocol's Hello. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct HelloMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Request. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct RequestMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's AuditRequest. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct AuditRequestMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Goodbye. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct GoodbyeMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Receipt. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct ReceiptMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Basis. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct BasisMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Welcome. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct WelcomeMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Refusal. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct RefusalMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Layout. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct LayoutMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Rules. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct RulesMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Clock. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct ClockMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Snapshot. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct SnapshotMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Changes. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct ChangesMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Audit. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct AuditMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Part. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct PartMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Choose. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct ChooseMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's MatchReady. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct MatchReadyMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Choice. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct ChoiceMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Steer. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct SteerMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Repeat. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct RepeatMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Fetch. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct FetchMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Taken. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct TakenMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Carries the protocol's Level. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public struct LevelMessage : NetworkMessage { internal ArraySegment<byte> Body; }

    /// <summary>Has Mirror's Weaver treat each message's body as raw bytes. It is not for game code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class MessageBodies
    {
        /// <summary>Writes the body.</summary>
        public static void WriteHello(this NetworkWriter writer, HelloMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static HelloMessage ReadHello(this NetworkReader reader) => new HelloMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteRequest(this NetworkWriter writer, RequestMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static RequestMessage ReadRequest(this NetworkReader reader) => new RequestMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteAuditRequest(this NetworkWriter writer, AuditRequestMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static AuditRequestMessage ReadAuditRequest(this NetworkReader reader) => new AuditRequestMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteWelcome(this NetworkWriter writer, WelcomeMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static WelcomeMessage ReadWelcome(this NetworkReader reader) => new WelcomeMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteRefusal(this NetworkWriter writer, RefusalMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static RefusalMessage ReadRefusal(this NetworkReader reader) => new RefusalMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteLayout(this NetworkWriter writer, LayoutMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static LayoutMessage ReadLayout(this NetworkReader reader) => new LayoutMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteRules(this NetworkWriter writer, RulesMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static RulesMessage ReadRules(this NetworkReader reader) => new RulesMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteClock(this NetworkWriter writer, ClockMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static ClockMessage ReadClock(this NetworkReader reader) => new ClockMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteSnapshot(this NetworkWriter writer, SnapshotMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static SnapshotMessage ReadSnapshot(this NetworkReader reader) => new SnapshotMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteChanges(this NetworkWriter writer, ChangesMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static ChangesMessage ReadChanges(this NetworkReader reader) => new ChangesMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteAudit(this NetworkWriter writer, AuditMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static AuditMessage ReadAudit(this NetworkReader reader) => new AuditMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WritePart(this NetworkWriter writer, PartMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static PartMessage ReadPart(this NetworkReader reader) => new PartMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteGoodbye(this NetworkWriter writer, GoodbyeMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static GoodbyeMessage ReadGoodbye(this NetworkReader reader) => new GoodbyeMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteReceipt(this NetworkWriter writer, ReceiptMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static ReceiptMessage ReadReceipt(this NetworkReader reader) => new ReceiptMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteBasis(this NetworkWriter writer, BasisMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static BasisMessage ReadBasis(this NetworkReader reader) => new BasisMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteChoose(this NetworkWriter writer, ChooseMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static ChooseMessage ReadChoose(this NetworkReader reader) => new ChooseMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteMatchReady(this NetworkWriter writer, MatchReadyMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static MatchReadyMessage ReadMatchReady(this NetworkReader reader) => new MatchReadyMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteChoice(this NetworkWriter writer, ChoiceMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static ChoiceMessage ReadChoice(this NetworkReader reader) => new ChoiceMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteSteer(this NetworkWriter writer, SteerMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static SteerMessage ReadSteer(this NetworkReader reader) => new SteerMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteRepeat(this NetworkWriter writer, RepeatMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static RepeatMessage ReadRepeat(this NetworkReader reader) => new RepeatMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteFetch(this NetworkWriter writer, FetchMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static FetchMessage ReadFetch(this NetworkReader reader) => new FetchMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteTaken(this NetworkWriter writer, TakenMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static TakenMessage ReadTaken(this NetworkReader reader) => new TakenMessage { Body = Rest(reader) };

        /// <summary>Writes the body.</summary>
        public static void WriteLevel(this NetworkWriter writer, LevelMessage message) => Put(writer, message.Body);

        /// <summary>Reads the body.</summary>
        public static LevelMessage ReadLevel(this NetworkReader reader) => new LevelMessage { Body = Rest(reader) };

        static void Put(NetworkWriter writer, ArraySegment<byte> body)
        {
            if (body.Count > 0) writer.WriteBytes(body.Array, body.Offset, body.Count);
        }

        static ArraySegment<byte> Rest(NetworkReader reader) => reader.ReadBytesSegment(reader.Remaining);
    }
}
