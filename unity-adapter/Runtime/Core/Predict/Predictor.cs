#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>
    /// Holds one connection's confirmed state and view.
    /// The view is the confirmed state plus the pending requests, run again by the same engine as the
    /// server's. Nothing is ever undone: a verdict takes a request off the list, and the next view is
    /// built without it. Events come from comparing views and from a ledger of what has been shown, so
    /// game code hears of each thing once, however often it is replayed.
    /// </summary>
    internal sealed partial class Predictor
    {
        // How many seconds the view may run ahead of the confirmed state.
        // Past that the link is as good as dead, and the view stands still.
        public const long MaxLead = 2;

        private readonly Tables rules;
        private readonly World confirmed, view;
        private readonly Codec codec;
        private readonly Clock clock;

        private bool disabled;
        private bool started; // the first snapshot has come
        private bool midTick; // a snapshot has come, and the changes of its tick have not
        private bool stale; // the view must be built again
        private bool updated; // since the last changes

        // Events on their way to game code.
        private readonly Slice<Event> arrived = Slice<Event>.Reserved(32); // from the server
        private readonly Slice<Event> predicted = Slice<Event>.Reserved(32); // from running the view
        private readonly Slice<Event> misses = Slice<Event>.Reserved(32); // corrections
        private readonly Slice<Event> output = Slice<Event>.Reserved(32);

        /// <summary>Makes a predictor that waits for its first snapshot.</summary>
        public Predictor(Tables rules)
        {
            this.rules = rules;
            confirmed = new World(rules, Mode.Derive);
            view = new World(rules, Mode.Predict);
            codec = new Codec(confirmed);
            snapshots = new Codec(new World(rules, Mode.Derive));
            clock = new Clock(rules.TickRate);
            View = new View(view);
            Confirmed = new View(confirmed);
        }

        public Tables Rules => rules;

        /// <summary>What to show. It changes in Update, Snapshot and the methods that make requests.</summary>
        public View View { get; }

        /// <summary>The server's state as of its latest message.</summary>
        public View Confirmed { get; }

        public World ViewWorld => view;
        public World ConfirmedWorld => confirmed;

        /// <summary>How many ticks the view is ahead of the confirmed state.</summary>
        public long Lead => view.Tick - confirmed.Tick;

        /// <summary>
        /// Switches prediction, which starts on. Without it the view is the confirmed
        /// state, and every request is sent and shows when the server answers.
        /// </summary>
        public void SetEnabled(bool on)
        {
            stale = stale || disabled == on;
            disabled = !on;
        }

        /// <summary>Records that a tick ran at a time on the server's batch clock.</summary>
        public void SetClock(long tick, long at) => clock.Set(tick, at);

        /// <summary>
        /// Brings the view up to date; call it once a frame. The arrival is when, on the
        /// server's batch clock, a message sent now would get there, allowing for jitter.
        /// </summary>
        public void Update(long arrival)
        {
            if (!started || midTick)
            {
                return;
            }
            updated = true;
            long tick = BeginFrame(arrival);
            Refresh();
            if (!disabled)
            {
                PlaceOthers(view, playback.Tick);
                Advance(Bound(tick), replay: false);
            }
            Reassert();
            Fade();
            Publish();
        }

        /// <summary>Appends the events since its last call, in order.</summary>
        public void AppendEvents(List<Event> into)
        {
            foreach (ref Event ev in output)
            {
                ev.Name = rules.NameOf(ev);
                into.Add(ev);
            }
            output.Clear();
        }

        // Keeps the view's tick past the confirmed one, within MaxLead, and from going back.
        private long Bound(long tick)
        {
            long known = confirmed.Tick;
            return Math.Min(Math.Max(Math.Max(tick, view.Tick), known + 1), known + MaxLead * rules.TickRate);
        }

        // Builds a stale view again, for the same tick if it can, so that any
        // difference is the server's doing and not that of time.
        private void Refresh()
        {
            if (!stale || midTick)
            {
                return;
            }
            stale = false;
            ConfirmQueues();
            long tick = view.Tick;
            for (int i = 0; i < pending.Count; i++)
            {
                tick = Math.Max(tick, pending[i].Request.Tick); // the view falls behind them while prediction is off
            }
            tick = Bound(tick);
            long foreseenAt = view.Tick;
            NoteForesight();
            Acknowledge();
            ApplyPlaces();
            view.CopyFrom(confirmed);
            PlaceOthers(view, playback.Tick);
            foreach (ref PendingRequest r in pending)
            {
                if (view.Entity(r.Entity) is Entity e)
                {
                    e.Private.Delay = delay;
                }
            }
            predicted.Clear();
            for (int i = 0; i < ledger.Count; i++)
            {
                ledger[i].Current = false;
            }
            if (!disabled)
            {
                Advance(tick, replay: true);
            }
            ApplyClaims(view);
            KeepVisibleMisses();
            CorrectMoves(foreseenAt);
        }

        // Runs the view up to a tick, in a replay with each pending request at its own.
        // One that the server has not run by the confirmed tick can only run after it.
        private void Advance(long to, bool replay)
        {
            int next = replay ? 0 : pending.Count;
            while (next < pending.Count && pending[next].Predicted && view.Rebuffer(pending[next].Request, pending[next].Early, pending[next].Overtaken))
            {
                next++;
            }
            while (view.Tick < to)
            {
                int first = next;
                for (; next < pending.Count && pending[next].Request.Tick <= view.Tick + 1; next++)
                {
                    if (pending[next].Predicted)
                    {
                        RewindFor(pending[next].Request);
                        view.Queue(pending[next].Request);
                    }
                }
                QueueSteering();
                view.Step();
                if (next > first)
                {
                    PlaceOthers(view, playback.Tick);
                }
                Collect();
            }
        }

        // Takes the events that the view has raised.
        private void Collect()
        {
            for (int i = 0; i < view.Events.Count; i++)
            {
                ref Event ev = ref view.Events[i];
                if (ev.Kind == EventKind.AttributeChanged)
                {
                    BlameExecution(ref ev, i);
                    Expect(ev);
                }
                else if (Momentary(ev) && HasRoom(predicted.Count, ev))
                {
                    predicted.Add(ev);
                }
            }
            view.Events.Clear();
        }

        // Turns all that has changed into events: first who and what there is,
        // then what happened, then the state that it left.
        private void Publish()
        {
            if (stale)
            {
                return; // what has arrived must not be told before the view shows it
            }
            ShowArrivals();
            for (int i = 0; i < arrived.Count; i++) // confirming can add to the list
            {
                Confirm(arrived[i]);
            }
            for (int i = 0; i < predicted.Count; i++)
            {
                Foresee(ref predicted[i]);
            }
            arrived.Clear();
            predicted.Clear();
            Cancel(refused: null);
            for (int i = 0; i < misses.Count; i++)
            {
                output.Add(misses[i]);
            }
            misses.Clear();
            ShowState();
            shown.Gap = false;
            wasDead.Clear();
        }

        private void Emit(Event ev)
        {
            if (ev.Tick == 0)
            {
                ev.Tick = view.Tick;
            }
            if (ev.Key.Seq != 0 && ev.GUID == Guid.Empty)
            {
                ev.GUID = confirmed.GUID(ev.Key.Activation);
            }
            output.Add(ev);
        }
    }
}
