#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Delivers the gameplay event that ev describes.</summary>
        private void Signal(Entity e, in Event ev)
        {
            Emit(ev);
            Trigger(e, TriggerKind.OnSignal, ev.Def, ev.Other, ev.Value);
        }

        /// <summary>Queues e's abilities that wait for what happened.</summary>
        private void Trigger(Entity e, TriggerKind on, int tag, uint other, Value magnitude)
        {
            if (!Rules.Triggers || !Drives(e)) return;
            for (int id = NextAbility(e, Tables.None); id != Tables.None; id = NextAbility(e, id))
            {
                AbilityDef def = Rules.Abilities[id];
                if (def.Kind != AbilityKind.Triggered || def.Trigger.On != on) continue;
                // A tag's ancestors are gained and lost on their own, but an event comes once.
                if (tag == def.Trigger.Tag || (on == TriggerKind.OnSignal && Rules.Is(tag, def.Trigger.Tag)))
                {
                    Later(new Deferred { Kind = DeferredKind.Trigger, Entity = e, Ability = id, Other = other, Magnitude = magnitude });
                }
            }
        }

        private void RunTrigger(in Deferred job)
        {
            Entity e = job.Entity;
            var r = new Request { Activation = Caused(e, job.Ability), Ability = job.Ability };
            r.Values.Put(Tables.CallerMagnitude, job.Magnitude);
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
            Decide(e, r, Check(e, r));
        }
    }
}
