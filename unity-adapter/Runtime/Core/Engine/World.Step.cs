#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Orders the timers of one tick.</summary>
        private enum TimerKind : byte
        {
            Course, // the contacts and end of a motion
            Execute,
            Expire,
            Recover, // cooldowns and charges
            Ability, // pulses and the ends of phases
        }

        private struct Timer
        {
            public TimerKind Kind;
            public long Start;
            public Entity Entity;
            public int Index;
        }

        private readonly Slice<Request> inputs = Slice<Request>.Reserved(32);
        private readonly Slice<Timer> timers = Slice<Timer>.Reserved(32);
        private readonly List<Entity> due = new List<Entity>(), changed = new List<Entity>();

        /// <summary>Adds a request to the next Step.</summary>
        public void Queue(in Request r) => inputs.Add(r);

        /// <summary>Runs the next tick.</summary>
        public void Step()
        {
            ForgetStep();
            Tick++;
            RunSteering();
            RunWalkers();
            SettleBarriers();
            due.Clear();
            // The server keeps a heap for this. A client sees few entities, and would build it anew for every view.
            foreach (Entity e in Entities)
            {
                if (Reached(e.Book.Wake)) due.Add(e);
            }
            RunTimers();
            FindGuards();
            // Objects made in this tick first act in the next.
            for (int i = 0; i < Objects.Count && Objects[i].Born < Tick; i++) RunObject(Objects[i]);
            foreach (ref Request r in inputs) Receive(r);
            inputs.Clear();
            foreach (Entity e in due) Ask(e);
            RunRequests(withBuffer: true);
            Tidy();
        }

        /// <summary>
        /// Adds a request to the tick that has just run. Requests come last in a tick,
        /// so this equals having queued it before the Step. Events are appended.
        /// </summary>
        public void Submit(in Request r)
        {
            Receive(r);
            RunRequests(withBuffer: false); // that has had its turn
            Tidy();
        }

        private void ForgetStep()
        {
            foreach (Entity e in changed)
            {
                e.Book.Changed = false;
                e.Book.Cuts.Clear();
            }
            changed.Clear();
            Events.Clear();
            work = 0;
            overworked = false;
        }

        /// <summary>Notes that e's state or timers changed.</summary>
        private void Mark(Entity e)
        {
            if (e.Book.Changed) return;
            // Starting each tick from doubt keeps these flags out of the state.
            e.Book.Changed = e.Book.Retest = e.Book.Refresh = true;
            changed.Add(e);
        }

        /// <summary>Drops what ended in this tick and sets the next timers.</summary>
        private void Tidy()
        {
            SettleBarriers();
            foreach (Entity e in changed)
            {
                if (e.Book.Ended > 0) DropEnded(e);
                RefreshPeriodic(e);
                for (int i = e.Running.Count - 1; i >= 0; i--)
                {
                    if (e.Running[i].Gone) e.Running.RemoveAt(i);
                }
                Reschedule(e);
            }
            for (int i = Objects.Count - 1; i >= 0; i--)
            {
                if (Objects[i].Gone) RemoveObjectAt(i);
            }
        }

        private static void DropEnded(Entity e)
        {
            int kept = 0;
            foreach (ref Effect fx in e.Effects)
            {
                if (!fx.Gone) e.Effects[kept++] = fx;
            }
            e.Effects.Resize(kept);
            e.Book.Ended = 0;
            e.Book.Index?.Reset();
        }

        private void RunTimers()
        {
            timers.Clear();
            foreach (Entity e in due)
            {
                Mark(e);
                RunMotion(e);
                CollectTimers(e);
            }
            SettleBarriers();
            foreach (ref Timer t in timers)
            {
                switch (t.Kind)
                {
                    case TimerKind.Course: RunCourse(t.Entity); break;
                    case TimerKind.Execute: RunPeriod(t.Entity, t.Index); break;
                    case TimerKind.Expire: RunExpiry(t.Entity, t.Index); break;
                    case TimerKind.Recover: RunRecovery(t.Entity); break;
                    case TimerKind.Ability: RunAbility(t.Entity, t.Index); break;
                }
            }
        }

        private void CollectTimers(Entity e)
        {
            if (e.Course.Count > 0) AddTimer(TimerKind.Course, 0, e, 0);
            for (int i = 0; i < e.Effects.Count; i++)
            {
                ref Effect fx = ref e.Effects[i];
                if (Reached(fx.Next)) AddTimer(TimerKind.Execute, fx.Start, e, i);
                if (Reached(fx.End)) AddTimer(TimerKind.Expire, fx.Start, e, i);
            }
            AddTimer(TimerKind.Recover, 0, e, 0);
            for (int i = 0; i < e.Running.Count; i++)
            {
                ref Running run = ref e.Running[i];
                if (Drives(e) && (Reached(run.Next) || Reached(run.End))) AddTimer(TimerKind.Ability, run.Start, e, i);
                else if (Reached(run.End)) DoubterOf(e, Grade.Faint).Ending(run); // another player's cast or channel
            }
        }

        /// <summary>Puts a timer after its equals, so that ties go to the lower entity id and then the older entry.</summary>
        private void AddTimer(TimerKind kind, long start, Entity e, int index)
        {
            int low = 0, high = timers.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                ref Timer t = ref timers[middle];
                if (t.Kind < kind || (t.Kind == kind && t.Start <= start)) low = middle + 1;
                else high = middle;
            }
            timers.Insert(low, new Timer { Kind = kind, Start = start, Entity = e, Index = index });
        }

        /// <summary>Reports whether an optional tick is set and has come.</summary>
        private bool Reached(long t) => t != 0 && t <= Tick;

        private void RunRecovery(Entity e)
        {
            Begin(Hashing.Mix(CauseRecovery, e.ID, (ulong)Tick), default);
            if (e.Dead) Assure();
            ExpireCooldowns(e);
            if (mode == Mode.Predict && Reached(e.RespawnAt)) DoubterOf(e, Grade.Firm).Respawn(e);
            Finish();
        }
    }
}
