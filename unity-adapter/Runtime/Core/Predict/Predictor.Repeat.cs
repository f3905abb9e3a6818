#nullable enable

namespace GasMirror.Core
{
    // Inputs to a motor go on the unreliable channel, where a lost one holds up no other. Each message has all that are pending.
    // Requests go reliably, but would then be a round trip late for the steps around them, so they are repeated there too.
    internal sealed partial class Predictor
    {
        // How many frames in a row carry something new. After those it is late anyway, and goes every SlowSend.
        private const int QuickSends = 5;
        private const long SlowSend = 100 * Clock.Millisecond;
        // Keeps a high frame rate from becoming a high message rate.
        private const long MinSend = 6 * Clock.Millisecond;
        // Leaves room in a datagram for one more entity's inputs.
        private const int FullMessage = 600;

        private readonly Slice<Steer> sending = Slice<Steer>.Reserved(Codec.MaxSteers);
        private long repeatedAt;

        /// <summary>Sends the pending inputs, if they are due. On a link that loses nothing, each goes once.</summary>
        public void FlushSteering(ISender sender, bool lossy)
        {
            if (Away)
            {
                return;
            }
            encoded.Reset();
            for (int i = 0; i < drivers.Count; i++)
            {
                Driver d = drivers[i];
                if (IsDue(d, lossy))
                {
                    ListUnsent(d, lossy);
                    Codec.WriteSteers(encoded, d.Entity, sending);
                    d.Sends++;
                    d.SentAt = frame.Now;
                    d.SentSeq = d.Pending[d.Pending.Count - 1].Seq;
                }
                if (encoded.Length >= FullMessage || (encoded.Length > 0 && i == drivers.Count - 1))
                {
                    sender.Send(MessageKind.Steer, encoded.Bytes);
                    encoded.Reset();
                }
            }
        }

        /// <summary>Sends each recent request of an entity with a motor again. Call it after Flush.</summary>
        public void FlushRepeats(ISender sender)
        {
            if (Away || !rules.HasMotor || frame.Now - repeatedAt < MinSend)
            {
                return;
            }
            foreach (ref PendingRequest r in pending)
            {
                if (view.Entity(r.Entity) is not Entity e || !view.HasMotor(e) || r.Repeats == QuickSends)
                {
                    continue;
                }
                r.Repeats++;
                repeatedAt = frame.Now;
                codec.WriteRequest(encoded.Reset(), r.Request);
                sender.Send(MessageKind.Repeat, encoded.Bytes);
            }
        }

        // Lists the inputs that the server may lack. The oldest have had their repeats, so if there are many, they become one.
        private void ListUnsent(Driver d, bool lossy)
        {
            sending.Clear();
            for (int i = 0; i < d.Pending.Count; i++)
            {
                Steer s = d.Pending[i];
                if (!lossy && s.Seq <= d.SentSeq)
                {
                    continue;
                }
                bool isOld = d.Pending.Count - i >= Codec.MaxSteers;
                if (isOld && sending.Count > 0)
                {
                    s.Input = sending[0].Input.Then(s.Input);
                    sending.Clear();
                }
                sending.Add(s);
            }
        }

        private bool IsDue(Driver d, bool lossy)
        {
            if (d.Pending.Count == 0 || (!lossy && d.Sends > 0))
            {
                return false;
            }
            long waited = frame.Now - d.SentAt;
            return d.Sends < QuickSends ? waited >= MinSend || d.SentSeq == 0 : waited >= SlowSend;
        }
    }
}
