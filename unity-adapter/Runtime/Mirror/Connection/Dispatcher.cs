#nullable enable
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
        readonly List<AbilityEvent> fresh = new List<AbilityEvent>();
        readonly List<(double Time, AbilitySystemEvent Event)> held = new List<(double, AbilitySystemEvent)>();
        readonly List<(double Time, AbilitySystemEvent Event)> corrections = new List<(double, AbilitySystemEvent)>(KeptCorrections);
        readonly List<AbilitySystemEvent> queue = new List<AbilitySystemEvent>();
        int arrivals;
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

        public int CorrectionCount { get; private set; }

        public void Add(in AbilitySystemEvent e)
        {
            Collect();
            queue.Add(e);
        }

        /// <summary>Raises what waits. Within a handler it does nothing, since the outer call will.</summary>
        public void Drain()
        {
            if (Draining || closed) return;
            Draining = true;
            try
            {
                ReleaseHeld();
                for (int round = 0; round < MaxRounds && !closed; round++)
                {
                    Collect();
                    int count = queue.Count;
                    if (count == 0) break;
                    for (int i = 0; i < count && !closed; i++) Raise(Resolve(queue[i]));
                    queue.RemoveRange(0, count);
                }
            }
            finally
            {
                Draining = false;
            }
        }

        public void Close() => closed = true;

        void Collect()
        {
            predictor.AppendEvents(fresh);
            foreach (AbilityEvent e in fresh) queue.Add(new AbilitySystemEvent(e));
            fresh.Clear();
        }

        AbilitySystemEvent Resolve(in AbilitySystemEvent e) => new AbilitySystemEvent(e, spawned.Find(e.EntityId), spawned.Find(e.OtherId));

        void Raise(in AbilitySystemEvent e)
        {
            if (e.Kind == EventKind.Correction) Remember(e);
            stage.Show(e);
            if (e.Entity is object) RaiseOnEntity(e);
            else if (e.EntityId != 0) held.Add((NetworkTime.localTime, e));
            if (!closed) hub.Tell(e, static (client, news) => client.RaiseEvent(news));
        }

        void RaiseOnEntity(in AbilitySystemEvent e)
        {
            stage.Play(e.Entity!.Cues, e);
            if (!closed) e.Entity.Deliver(e);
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
            CorrectionCount++;
        }
    }
}
