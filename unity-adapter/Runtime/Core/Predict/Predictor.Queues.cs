#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        // Those past queueCount are earlier ones, kept for their storage.
        private readonly List<AttributeQueue> queues = new List<AttributeQueue>();
        private int queueCount;

        // Queues a value that the view has given an attribute.
        private void Expect(in Event change)
        {
            AttributeQueue q = QueueOf(change);
            Guid guid = Guid.Empty;
            if (view.Entity(change.Key.Entity) is { Owned: true } && change.Key.Activation.Requested)
            {
                guid = q.OwnGUID = change.GUID;
                q.OwnTick = change.Tick;
            }
            q.Push(change.Tick, guid, change.Value);
        }

        private AttributeQueue QueueOf(in Event change)
        {
            for (int i = 0; i < queueCount; i++)
            {
                if (queues[i].Entity == change.Entity && queues[i].Attr == change.Def)
                {
                    return queues[i];
                }
            }
            if (queueCount == queues.Count)
            {
                queues.Add(new AttributeQueue());
            }
            AttributeQueue q = queues[queueCount++];
            q.Entity = change.Entity;
            q.Attr = change.Def;
            q.OwnTick = 0;
            q.Reset(change.Old);
            return q;
        }

        // Gives a periodic change, which names no activation, that of its effect while the request
        // is pending: a refusal takes the change back. Its changes follow an execution's event.
        private void BlameExecution(ref Event change, int earlier)
        {
            for (int i = earlier - 1; i >= 0 && change.Key.Seq == 0; i--)
            {
                ref Event ev = ref view.Events[i];
                if (ev.Kind != EventKind.EffectExecuted)
                {
                    continue;
                }
                int at = PendingIndex(ev.Key.Seq);
                if (ev.Entity == change.Entity && at >= 0 && pending[at].Entity == ev.Key.Entity)
                {
                    change.Key.Activation = ev.Key.Activation;
                    change.GUID = ev.GUID;
                }
                return;
            }
        }

        // Compares the queues with the server's values, and empties them for the replay to fill.
        private void ConfirmQueues()
        {
            for (int i = 0; i < queueCount; i++)
            {
                AttributeQueue q = queues[i];
                Entity? server = confirmed.Entity(q.Entity), viewed = view.Entity(q.Entity);
                if (server == null || viewed == null || view.DoubtsValue(viewed, q.Attr))
                {
                    continue;
                }
                bool ok = q.Confirm(confirmed.Tick, server.Attrs[q.Attr].Current, out Guid blamed);
                // Another change, such as a stun, may overturn an entry that is not yet due. The replay will tell.
                if (!ok || q.OwnTick > confirmed.Tick && !disabled)
                {
                    misses.Add(new Event
                    {
                        Kind = EventKind.Correction, Entity = q.Entity, Def = q.Attr,
                        GUID = ok ? q.OwnGUID : blamed, Old = viewed.Attrs[q.Attr].Current,
                    });
                }
            }
            queueCount = 0;
        }

        // Completes the corrections once the view is rebuilt. A request that is
        // merely late misses too, but moves nothing that the player sees.
        private void KeepVisibleMisses()
        {
            int kept = 0;
            foreach (ref Event miss in misses)
            {
                if (miss.Tick == 0)
                {
                    miss.Tick = confirmed.Tick;
                    miss.Value = view.Entity(miss.Entity)!.Attrs[miss.Def].Current;
                }
                if (miss.Value != miss.Old)
                {
                    misses[kept++] = miss;
                }
            }
            misses.Resize(kept);
        }
    }
}
