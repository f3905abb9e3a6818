#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>
        /// Must follow any change to an entity's timers from outside a Step.
        /// It notes the first later tick at which e has something to do.
        /// </summary>
        public void Reschedule(Entity e)
        {
            long wake = 0;
            foreach (ref Effect fx in e.Effects)
            {
                Consider(fx.Next);
                Consider(fx.End);
            }
            foreach (ref TagCooldown cd in e.Cooldowns) Consider(cd.Cooldown.End);
            foreach (ref AbilityCharges c in e.Charges) Consider(c.Charges.Next);
            if (mode == Mode.Predict)
            {
                foreach (ref Running run in e.Running)
                {
                    Consider(run.Next);
                    Consider(run.End);
                }
                Consider(e.RespawnAt);
            }
            if (e.Private.Queue.Count > 0) Consider(e.Private.Queue[0].Tick);
            if (e.Motion.End != 0 || e.Private.BufferedUntil != 0) Consider(Tick + 1);
            e.Book.Wake = wake == 0 ? 0 : Math.Max(wake, Tick + 1);
            NoteWalker(e);

            void Consider(long t)
            {
                if (t != 0 && (wake == 0 || t < wake)) wake = t;
            }
        }

        /// <summary>Reports whether this world runs e's abilities.</summary>
        private bool Drives(Entity? e) => mode == Mode.Predict && e != null && e.Owned;
    }
}
