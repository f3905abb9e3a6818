#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>
        /// An ability whose lender is being ended. It still hears the events of what ends the lender:
        /// the hit that breaks a shield, a dispel, an expiry, and the loss of the lender's own tags.
        /// </summary>
        private struct Lapse
        {
            public Entity Entity;
            public int Ability, Level;
        }

        private readonly Slice<Lapse> lapsed = Slice<Lapse>.Reserved(32);

        /// <summary>Delivers the gameplay event that ev describes.</summary>
        private void Signal(Entity e, in Event ev)
        {
            Emit(ev);
            QueueTriggers(TriggerKind.OnSignal, ev.Def, new Deferred { Entity = e, Other = ev.Other, Magnitude = ev.Value, Hidden = ev.Hidden });
        }

        /// <summary>Queues e's abilities that wait for something that has no magnitude.</summary>
        private void Trigger(Entity e, TriggerKind on, int tag, uint other) => QueueTriggers(on, tag, new Deferred { Entity = e, Other = other });

        /// <summary>Queues a job like this one for each of its entity's abilities that wait for what happened.</summary>
        private void QueueTriggers(TriggerKind on, int tag, Deferred job)
        {
            if (mode == Mode.Derive) return;
            foreach (int id in Rules.Triggers)
            {
                if (!WaitsFor(id, on, tag)) continue;
                job.Ability = id;
                QueueTrigger(job);
            }
        }

        private void QueueTrigger(Deferred job)
        {
            (Entity e, int id) = (job.Entity, job.Ability);
            job.Kind = DeferredKind.Trigger;
            job.Level = Math.Max(Level(e, id), LapsedLevel(e, id));
            if (job.Level > 0 && Drives(e)) Later(job);
            else if (job.Level > 0 || MayHave(e, id)) DoubterOf(e, Grade.Firm).Cast(id, Targets.At(job.Other));
        }

        private bool WaitsFor(int ability, TriggerKind on, int tag)
        {
            TriggerDef awaited = Rules.Abilities[ability].Trigger;
            if (awaited.On != on) return false;
            // A tag's ancestors are gained and lost on their own, but an event comes once.
            return on == TriggerKind.OnSignal ? Rules.Is(tag, awaited.Tag) : tag == awaited.Tag;
        }

        private void NoteLapse(Entity e, in Effect fx)
        {
            if (!fx.Active) return;
            foreach (Grant lent in Rules.Effects[fx.Def].Abilities)
            {
                lapsed.Add(new Lapse { Entity = e, Ability = lent.Ability, Level = lent.Level != 0 ? lent.Level : fx.Level });
            }
        }

        private int LapsedLevel(Entity e, int ability)
        {
            int level = 0;
            foreach (ref Lapse lapse in lapsed)
            {
                if (lapse.Entity == e && lapse.Ability == ability) level = Math.Max(level, lapse.Level);
            }
            return level;
        }

        /// <summary>
        /// Marks the triggers, from an index on, that lost their ability to the change that queued them.
        /// One that loses it later does not run, so an ability that dispels its own lender still fires only once.
        /// </summary>
        private void NoteOrphans(int from)
        {
            foreach (ref Deferred job in deferred.Span.Slice(from))
            {
                job.Orphaned = job.Kind == DeferredKind.Trigger && Level(job.Entity, job.Ability) == 0;
            }
        }

        /// <summary>Returns the level at which a request would run, or 0.</summary>
        private int LevelFor(Entity e, in Request r)
        {
            int level = Level(e, r.Ability);
            return level != 0 ? level : r.Lent;
        }

        private void RunTrigger(in Deferred job)
        {
            Entity e = job.Entity;
            var r = new Request { Activation = Caused(e, job.Ability), Ability = job.Ability, Other = job.Other };
            r.Values.Put(Tables.CallerMagnitude, job.Magnitude, job.Hidden ? Secrecy.Hidden : Secrecy.Public);
            if (job.Orphaned) r.Lent = job.Level;
            Entity? other = Entity(job.Other);
            switch (Rules.Abilities[job.Ability].Target.Kind)
            {
                case TargetKind.Entity:
                case TargetKind.Entities:
                    r.Target = Targets.At(job.Other);
                    break;
                case TargetKind.Point:
                    r.Target.Vec = (other ?? e).Position;
                    break;
                case TargetKind.Direction:
                    r.Target.Vec = other != null && other.Position != e.Position ? (other.Position - e.Position).Unit() : e.Facing;
                    break;
            }
            instigator = e.ID;
            Value excess = Excess(e, job.Ability);
            Decide(e, r, Check(e, r));
            RepeatTrigger(job, excess);
        }
    }
}
