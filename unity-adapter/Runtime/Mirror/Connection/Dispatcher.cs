#nullable enable
using System;
using System.Collections.Generic;
using GasMirror.Core;
using Mirror;

namespace GasMirror
{
    /// <summary>Takes the predictor's events to game code, in order and one at a time, whatever the handlers do.</summary>
    internal sealed class Dispatcher
    {
        const int KeptCorrections = 32;

        // Handlers that keep causing events, such as by retrying a failure, go on later and do not hang the game.
        const int MaxRounds = 8;

        // Seconds that an event waits for its object. A unit with no prefab never gets one.
        const double LongestHold = 5;

        readonly Hub hub;
        readonly Predictor predictor;
        readonly Spawned spawned;
        readonly Stage stage;
        readonly List<Event> fresh = new List<Event>();
        readonly List<(double Time, AbilitySystemEvent Event)> held = new List<(double, AbilitySystemEvent)>();
        readonly List<(double Time, AbilitySystemEvent Event)> corrections = new List<(double, AbilitySystemEvent)>(KeptCorrections);
        readonly List<AbilitySystemEvent> queue = new List<AbilitySystemEvent>();
        readonly List<Guid> stops = new List<Guid>();
        List<AbilitySystemEvent>? standing; // what had started and not ended when the connection was lost
        int arrivals, raised;
        bool closed;

        public Dispatcher(Hub hub, Predictor predictor, Spawned spawned, Stage stage)
        {
            this.hub = hub;
            this.predictor = predictor;
            this.spawned = spawned;
            this.stage = stage;
        }

        public bool Draining { get; private set; }

        public IReadOnlyList<(double Time, AbilitySystemEvent Event)> Corrections => corrections;

        public void Add(in AbilitySystemEvent e)
        {
            Collect();
            queue.Add(e);
        }

        public void NoteStop(Guid guid) => stops.Add(guid);

        /// <summary>Raises what waits. Within a handler it does nothing, since the outer call will.</summary>
        public void Drain()
        {
            if (Draining || closed || standing != null) return;
            Draining = true;
            try
            {
                ReleaseHeld();
                for (int round = 0; round < MaxRounds && !closed; round++)
                {
                    Collect();
                    int count = queue.Count;
                    if (count == 0) break;
                    while (raised < count && !closed) Raise(Resolve(queue[raised++]));
                    queue.RemoveRange(0, count);
                    raised = 0;
                }
            }
            finally
            {
                Draining = false;
            }
        }

        /// <summary>Keeps events back from the loss of a connection until <see cref="Resume"/>.</summary>
        public void Suspend()
        {
            if (standing != null) return;
            Collect();
            held.Clear();
            predictor.Retell();
            predictor.AppendEvents(fresh);
            standing = fresh.ConvertAll(static e => new AbilitySystemEvent(new AbilitySystemEvent(e), Delivery.Retold));
            fresh.Clear();
        }

        /// <summary>The predictor tells only what has changed since the loss. The objects are new, so what still stands is put first.</summary>
        public void Resume()
        {
            if (standing == null) return;
            Collect();
            for (int i = 0; i < queue.Count; i++)
            {
                int start = standing.Count - 1;
                while (start >= 0 && !Ends(queue[i], standing[start])) start--;
                if (start < 0) continue;
                standing.RemoveAt(start);
                queue[i] = new AbilitySystemEvent(queue[i], Delivery.ClientOnly);
            }
            queue.InsertRange(0, standing);
            standing = null;
        }

        /// <summary>Raises what waits, refuses what is pending, and then ends what still stands, as if all had left the view.</summary>
        public void EndAll()
        {
            standing = null;
            predictor.Abandon();
            Collect();
            predictor.Retell();
            predictor.AppendEvents(fresh);
            for (int i = fresh.Count - 1; i >= 0; i--)
            {
                Event end = fresh[i];
                if (!(EndOf(end.Kind) is EventKind kind)) continue;
                end.Kind = kind;
                end.Reason = kind == EventKind.AbilityEnded ? Reason.Cancelled : Reason.OK;
                end.Resumed = false;
                queue.Add(new AbilitySystemEvent(end));
            }
            fresh.Clear();
            Drain();
        }

        /// <summary>Gives every request that is left its verdict, and raises nothing after that.</summary>
        public void Close()
        {
            if (closed) return;
            closed = true;
            predictor.Abandon();
            Collect();
            while (raised < queue.Count)
            {
                AbilitySystemEvent e = Resolve(queue[raised++]);
                if (e.IsVerdict) Raise(e);
            }
        }

        // An entity that leaves the view takes its tags and abilities along, with no event for each.
        static EventKind? EndOf(EventKind start) => start switch
        {
            EventKind.EntityAdded => EventKind.EntityRemoved,
            EventKind.AbilityActivated => EventKind.AbilityEnded,
            EventKind.EffectAdded => EventKind.EffectRemoved,
            EventKind.ObjectAdded => EventKind.ObjectRemoved,
            EventKind.CueStarted => EventKind.CueStopped,
            _ => null,
        };

        static bool Ends(in AbilitySystemEvent end, in AbilitySystemEvent start) => end.EntityId == start.EntityId && (start.Kind, end.Kind) switch
        {
            (EventKind.AbilityActivated, EventKind.AbilityEnded) => end.Guid == start.Guid,
            (EventKind.EffectAdded, EventKind.EffectRemoved) or (EventKind.ObjectAdded, EventKind.ObjectRemoved) or
            (EventKind.CueStarted, EventKind.CueStopped) => end.Id == start.Id,
            (EventKind.EntityAdded, EventKind.EntityRemoved) or (EventKind.AbilityGranted, EventKind.AbilityRevoked) or
            (EventKind.TagGained, EventKind.TagLost) => end.Name == start.Name,
            _ => false,
        };

        void Collect()
        {
            predictor.AppendEvents(fresh);
            foreach (Event told in fresh)
            {
                var e = new AbilitySystemEvent(told);
                queue.Add(e.IsVerdict && stops.Remove(e.Guid) ? new AbilitySystemEvent(e, Delivery.StopVerdict) : e);
            }
            fresh.Clear();
        }

        AbilitySystemEvent Resolve(in AbilitySystemEvent e) => new AbilitySystemEvent(e, spawned.Find(e.EntityId), spawned.Find(e.OtherId));

        void Raise(in AbilitySystemEvent e)
        {
            if (e.Kind == EventKind.Correction) Remember(e);
            if (e.Delivery != Delivery.ClientOnly)
            {
                stage.Show(e);
                if (e.Entity is object) RaiseOnEntity(e);
                else if (e.EntityId != 0) held.Add((NetworkTime.localTime, e));
            }
            if (e.Delivery != Delivery.Retold && (!closed || e.IsVerdict)) hub.Tell(e, static (client, news) => client.RaiseEvent(news));
        }

        void RaiseOnEntity(in AbilitySystemEvent e)
        {
            stage.Play(e.Entity!.Cues, e);
            if (!closed || e.IsVerdict) e.Entity.Deliver(e);
        }

        void ReleaseHeld()
        {
            int expired = 0;
            while (expired < held.Count && held[expired].Time < NetworkTime.localTime - LongestHold) expired++;
            held.RemoveRange(0, expired);
            if (arrivals == spawned.Arrivals) return;
            arrivals = spawned.Arrivals;
            int kept = 0;
            for (int i = 0; i < held.Count && !closed; i++)
            {
                AbilitySystemEvent e = Resolve(held[i].Event);
                if (e.Entity is object) RaiseOnEntity(e);
                else held[kept++] = held[i];
            }
            held.RemoveRange(kept, held.Count - kept);
        }

        void Remember(in AbilitySystemEvent correction)
        {
            if (corrections.Count == KeptCorrections) corrections.RemoveAt(0);
            corrections.Add((NetworkTime.localTime, correction));
        }
    }
}
