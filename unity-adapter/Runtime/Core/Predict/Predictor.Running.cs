#nullable enable

namespace GasMirror.Core
{
    // Game code hears of an activation's start and end strictly in turn. The ledger
    // supplies most of them; ShowRunning mends what snapshots and mispredictions leave.
    internal sealed partial class Predictor
    {
        private void ShowStart(in Event ev)
        {
            ShownEntity? s = shown.Entity(ev.Entity);
            if (s == null || s.RunningIndex(ev.Key.Seq) >= 0)
            {
                return;
            }
            s.Running.Add(ev);
            Emit(ev);
            Cue(EventKind.CueStarted, rules.Abilities[ev.Def].LoopCue, ev.Key.Hash(), ev);
        }

        private void ShowEnd(uint entity, ulong seq, Reason reason, bool foreseen)
        {
            ShownEntity? s = shown.Entity(entity);
            int i = s?.RunningIndex(seq) ?? -1;
            if (s == null || i < 0)
            {
                return;
            }
            Event ev = s.Running[i];
            s.Running.RemoveAt(i);
            ev.Kind = EventKind.AbilityEnded;
            ev.Tick = 0;
            ev.Reason = reason;
            ev.Predicted = foreseen;
            ev.Resumed = false;
            Cue(EventKind.CueStopped, rules.Abilities[ev.Def].LoopCue, ev.Key.Hash(), ev);
            Emit(ev);
        }

        private void ShowRunning(ShownEntity s, Entity e)
        {
            for (int i = s.Running.Count - 1; i >= 0; i--)
            {
                ref Event told = ref s.Running[i];
                // A start that awaits its verdict stands, even if this view cannot repeat it.
                if (e.RunningSeq(told.Key.Seq) < 0 && (e == departed || LedgerIndex(Identity(told)) < 0))
                {
                    ShowEnd(e.ID, told.Key.Seq, Reason.Cancelled, false);
                }
            }
            foreach (ref Running run in e.Running)
            {
                if (s.RunningIndex(run.Seq) >= 0)
                {
                    continue;
                }
                Event ev = World.AbilityEvent(EventKind.AbilityEnded, e, run);
                int at = LedgerIndex(Identity(ev));
                if (at >= 0)
                {
                    if (run.End != 0 && run.End - view.Tick <= rules.InputBuffer)
                    {
                        continue; // its end was told a moment early, which is not worth taking back
                    }
                    ledger.RemoveAt(at);
                }
                ev.Kind = EventKind.AbilityActivated;
                ev.GUID = e.Prefix.GUID(run.Seq);
                ev.Resumed = true;
                ShowStart(ev);
            }
        }
    }
}
