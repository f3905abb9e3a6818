#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Client
    {
        // Lets this client return to its seat. It is a secret, and all zeros are none.
        private readonly byte[] token = new byte[16];

        // Counts the hellos with this token, so that one which was delayed cannot oust a later one.
        private uint attempts;

        /// <summary>For how many nanoseconds the server keeps the seat of a lost connection, or 0 if there is no way back.</summary>
        public long Grace { get; private set; }

        /// <summary>Whether the client has been suspended with state, and has yet to catch up.</summary>
        public bool Away => Predictor != null && Predictor.Away;

        /// <summary>Takes in that the connection is lost. The next Flush says hello on a new one, with the token if there is one.</summary>
        public void Suspend()
        {
            greeted = welcomed = owesReceipt = false;
            Layout = null;
            partsLength = 0;
            wantAudit = wantAudit || auditing;
            SuspendDownload();
            Predictor?.Suspend();
        }

        /// <summary>Tells the server not to keep the seat. Close the connection after it.</summary>
        public void Goodbye(ISender sender)
        {
            if (greeted)
            {
                sender.Send(MessageKind.Goodbye, default);
            }
        }

        // Trades the ticket, which is spent, for the token once there is one.
        private void WriteHello(Writer w)
        {
            if (Array.TrueForAll(token, static b => b == 0))
            {
                hello.Write(w, cached?.Hash ?? default);
                return;
            }
            Hello again = hello;
            again.Ticket = null;
            again.Write(w, cached?.Hash ?? default);
            w.String("", Hello.MaxTicket);
            w.Raw(token);
            w.Uvarint(++attempts);
            w.Uvarint(Visit);
            int pending = Predictor?.Pending ?? 0;
            w.Count(pending, World.MaxQueued);
            for (int i = 0; i < pending; i++)
            {
                w.Uvarint(Predictor!.PendingAt(i).Request.Seq);
            }
        }

        // Reads the end of a welcome.
        private void TakeToken()
        {
            Array.Clear(token, 0, token.Length);
            Grace = 0;
            if (reader.More)
            {
                reader.Raw(token);
                Grace = reader.UInt32() * 1_000_000L;
            }
            owesReceipt = attempts > 0;
            attempts = 0;
        }
    }
}
