#nullable enable

namespace GasMirror.Core
{
    // Go has no such part, since its clients lose no objects with a connection.
    internal sealed partial class Predictor
    {
        /// <summary>Repeats the start of all that game code has heard begin and not end. It changes nothing else.</summary>
        public void Retell()
        {
            foreach (ShownEntity s in shown.Entities)
            {
                Emit(new Event { Kind = EventKind.EntityAdded, Entity = s.ID, Def = s.Unit, Position = view.Entity(s.ID)?.Position ?? default });
                foreach (int ability in s.Abilities)
                {
                    Emit(new Event { Kind = EventKind.AbilityGranted, Entity = s.ID, Def = ability });
                }
                foreach (ref Event run in s.Running)
                {
                    Repeat(run, rules.Abilities[run.Def].LoopCue, run.Key.Hash());
                }
                foreach (ref Event fx in s.Effects)
                {
                    Repeat(fx, fx.Reason == Reason.OK ? rules.Effects[fx.Def].LoopCue : 0, fx.ID);
                }
                for (int tag = 0; tag < s.Tags.Length; tag++)
                {
                    if (s.Tags[tag] > 0)
                    {
                        Emit(new Event { Kind = EventKind.TagGained, Entity = s.ID, Def = tag, Resumed = true });
                    }
                }
            }
            foreach (ref Event o in shown.Objects)
            {
                Repeat(o, rules.Objects[o.Def].LoopCue, o.ID);
            }
        }

        private void Repeat(Event start, int loop, ulong loopID)
        {
            start.Resumed = true;
            start.Predicted = false;
            start.Reason = Reason.OK;
            Emit(start);
            Cue(EventKind.CueStarted, loop, loopID, start);
        }
    }
}
