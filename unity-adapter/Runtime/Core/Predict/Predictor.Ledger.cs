#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private readonly Slice<Entry> ledger = Slice<Entry>.Reserved(32);

        // Reports whether an event of the view goes through the ledger. The
        // other kinds describe state, and come from comparing views.
        private bool Momentary(in Event ev) => ev.Kind switch
        {
            EventKind.AbilityEnded or EventKind.EffectExecuted => true,
            EventKind.Accepted or EventKind.Refused or EventKind.ObjectAdded => false,
            EventKind.ObjectRemoved => ev.Reason == Reason.OK, // any other has no end cue, and the server's is not told either
            _ => Codec.Travels(rules, ev),
        };

        // Is the same for an event whenever it is predicted and when it is confirmed, whatever its tick.
        private static ulong Identity(in Event ev) =>
            Hashing.Mix((ulong)ev.Kind, ev.ID != 0 ? ev.ID : ev.Key.Hash(), ev.Entity, (ulong)ev.Def, (ulong)ev.Age);

        private int LedgerIndex(ulong id) => ledger.FindIndex(id, static (in Entry told, ulong id) => told.ID == id);

        // Tells a predicted event unless it has been told.
        private void Foresee(ref Event ev)
        {
            ulong id = Identity(ev);
            int i = LedgerIndex(id);
            if (i >= 0)
            {
                ledger[i].Current = true;
                ledger[i].Event.Tick = ev.Tick;
                return;
            }
            if (!HasRoom(ledger.Count, ev))
            {
                return;
            }
            ev.Predicted = true;
            ledger.Add(new Entry { ID = id, Event = ev, Current = true });
            Tell(ev);
        }

        // Tells an event from the server unless it was predicted.
        private void Confirm(Event ev)
        {
            if (ev.Kind == EventKind.Accepted)
            {
                Emit(ev);
                return;
            }
            if (ev.Kind == EventKind.Refused)
            {
                Emit(ev);
                Cancel(ev.Key.Activation);
                ShowEnd(ev.Entity, ev.Key.Seq, ev.Reason, false);
                return;
            }
            int i = LedgerIndex(Identity(ev));
            if (i >= 0)
            {
                ConfirmBursts(ev, ledger[i].Event.Critical);
                ledger.RemoveAt(i);
            }
            else
            {
                Tell(ev);
            }
            // The end of an instant ability goes without saying.
            if (ev.Kind == EventKind.AbilityActivated && !rules.Abilities[ev.Def].Plan.Lasting)
            {
                ev.Kind = EventKind.AbilityEnded;
                arrived.Add(ev);
            }
        }

        // Settles the cues of a predicted event, which may have been wrong about a critical hit.
        private void ConfirmBursts(in Event ev, bool shownCritical)
        {
            Event agreed = ev;
            agreed.Critical = ev.Critical && shownCritical;
            Bursts(EventKind.CueConfirmed, agreed);
            if (ev.Kind == EventKind.EffectApplied && ev.Critical != shownCritical)
            {
                Cue(shownCritical ? EventKind.CueCancelled : EventKind.CuePlayed, rules.Effects[ev.Def].Critical.Cue, Identity(ev) + 1, ev);
            }
        }

        private void Tell(in Event ev)
        {
            switch (ev.Kind)
            {
                case EventKind.AbilityActivated: ShowStart(ev); break;
                case EventKind.AbilityEnded: ShowEnd(ev.Entity, ev.Key.Seq, ev.Reason, ev.Predicted); break;
                case EventKind.ObjectRemoved:
                    int i = new IdSearch(shown.Objects).Find(ev.ID);
                    if (i >= 0) shown.Objects[i].Position = ev.Position; // for when its removal is told
                    break;
                default: Emit(ev); break;
            }
            Bursts(EventKind.CuePlayed, ev);
        }

        // Gives up the events of a refused activation or, with none, the unfounded ones.
        private void Cancel(Activation? refused)
        {
            int kept = 0;
            foreach (ref Entry told in ledger)
            {
                if (refused is Activation from ? told.Event.Key.Activation == from : !told.Current && !MayStillCome(told.Event))
                {
                    Bursts(EventKind.CueCancelled, told.Event);
                }
                else
                {
                    ledger[kept++] = told;
                }
            }
            ledger.Resize(kept);
        }

        // Keeps an event that is only late from being cancelled and then played again.
        private bool MayStillCome(in Event ev)
        {
            if (pending.Count > 0 && pending[0].Tick <= ev.Tick)
            {
                return true;
            }
            if (confirmed.Tick >= ev.Tick + rules.TickRate)
            {
                return false;
            }
            Activation from = ev.Key.Activation;
            if (confirmed.Entity(from.Entity) is Entity source && source.RunningSeq(from.Seq) >= 0)
            {
                return true;
            }
            foreach (Entity e in confirmed.Entities)
            {
                if (e.Course.Count > 0 && e.Course[0].Key.Activation == from) return true;
            }
            if (confirmed.Entity(ev.Key.Target) is Entity target)
            {
                foreach (ref Effect fx in target.Effects)
                {
                    if (fx.Key.Activation == from)
                    {
                        return true;
                    }
                }
            }
            foreach (WorldObject o in confirmed.Objects)
            {
                if (o.Key.Activation == from)
                {
                    return true;
                }
            }
            return false;
        }

        // Raises an event of the given kind for each burst cue of ev.
        private void Bursts(EventKind kind, in Event ev)
        {
            int cue = ev.Kind switch
            {
                EventKind.AbilityActivated => rules.Abilities[ev.Def].Cue,
                EventKind.EffectApplied => rules.Effects[ev.Def].Cue,
                EventKind.EffectExecuted => rules.Effects[ev.Def].PeriodCue,
                EventKind.ObjectHit => rules.Objects[ev.Def].HitCue,
                EventKind.ObjectRemoved => rules.Objects[ev.Def].EndCue,
                _ => 0,
            };
            int critical = ev.Kind == EventKind.EffectApplied && ev.Critical ? rules.Effects[ev.Def].Critical.Cue : 0;
            if (cue != 0 || critical != 0)
            {
                Cue(kind, cue, Identity(ev), ev);
                Cue(kind, critical, Identity(ev) + 1, ev);
            }
        }

        // Raises a cue, if there is one, on the entity of the event that it accompanies.
        private void Cue(EventKind kind, int cue, ulong id, in Event with)
        {
            if (cue == 0)
            {
                return;
            }
            Event ev = with;
            ev.Kind = kind;
            ev.Def = cue;
            ev.ID = id;
            ev.Other = with.Key.Entity;
            ev.Reason = Reason.OK;
            ev.Predicted = with.Predicted && kind != EventKind.CueCancelled;
            if (with.Kind is EventKind.AbilityActivated or EventKind.AbilityEnded && view.Entity(ev.Entity) is Entity e)
            {
                ev.Position = e.Position;
            }
            Emit(ev);
        }

        // A predicted event that game code has heard of and the server has not yet confirmed.
        private struct Entry
        {
            public ulong ID;
            public Event Event;
            public bool Current; // the present view predicts it too
        }
    }
}
