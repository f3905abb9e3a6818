#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class Codec
    {
        /// <summary>Bounds the ticks between two messages of changes, and so a client's work for one.</summary>
        public const int MaxTickGap = 1024;

        // The argument of Applied, Executed and Immune.
        private const int SameActivation = 1;
        private const int SameTarget = 2;
        private const int Unusual = 4; // two flags and the occurrence follow

        /// <summary>Reports whether clients are sent an event. The rest they derive, or need not know.</summary>
        public static bool Travels(Tables rules, in Event ev) => ev.Kind switch
        {
            EventKind.Accepted or EventKind.Refused => ev.Key.Activation.Requested,
            EventKind.AbilityEnded => rules.Abilities[ev.Def].Plan.Lasting,
            EventKind.EffectRefused => ev.Reason == Reason.Immune,
            EventKind.EffectExecuted => rules.Effects[ev.Def].Opaque,
            EventKind.ObjectHit => !rules.Objects[ev.Def].Area || rules.Objects[ev.Def].HitCue != 0,
            EventKind.AbilityActivated or EventKind.EffectApplied or EventKind.Signal or EventKind.Died
                or EventKind.Respawned or EventKind.ObjectAdded or EventKind.ObjectRemoved => true,
            _ => false,
        };

        /// <summary>Reads which scenes are loaded, as <see cref="World.Scenes"/> has them. In a game of one scene that takes no bytes.</summary>
        public int[] Scenes()
        {
            int count = rules.Scenes.Length;
            if (count == 1) return World.FirstScene;
            int main = r.Index(count), last = Tables.None;
            var scenes = new int[1 + r.Count(count - 1)];
            scenes[0] = main;
            for (int i = 1; i < scenes.Length; i++)
            {
                int id = r.Index(count);
                if (id <= last || id == main) throw new ProtocolException($"scene {id} is out of order or loaded twice");
                scenes[i] = last = id;
            }
            return scenes;
        }

        /// <summary>Reads one item. It leaves an event's tick, GUID and place to the caller, and the unit of one who died.</summary>
        public void ReadItem(ItemStream s, out Item item)
        {
            int head = r.Index(Tables.MaxEntries << 5), arg = head >> 4;
            item = new Item { Kind = (ItemKind)(head & 15) };
            ref Event ev = ref item.Event;
            switch (item.Kind)
            {
                case ItemKind.Patches or ItemKind.ObjectAdded or ItemKind.Scenes:
                    break;
                case ItemKind.Activated:
                    Activated(s, ref ev, arg);
                    break;
                case ItemKind.Applied or ItemKind.Executed or ItemKind.Immune:
                    Applied(s, ref item, arg);
                    break;
                case ItemKind.Verdict:
                    ev.Reason = ReasonOf(arg);
                    ev.Kind = ev.Reason == Reason.OK ? EventKind.Accepted : EventKind.Refused;
                    ev.Key.Seq = (ulong)r.Range(1, (long)Core.Activation.ServerSeq - 1);
                    ev.Early = r.Int();
                    break;
                case ItemKind.Ended:
                    ev.Kind = EventKind.AbilityEnded;
                    ev.Reason = ReasonOf(arg);
                    ev.Key.Activation = Activation();
                    ev.Entity = ev.Key.Entity;
                    ev.Def = Ability();
                    break;
                case ItemKind.Signal:
                    ev.Kind = EventKind.Signal;
                    Occurrence(ref ev, rules.Tags.Length);
                    ev.Other = ID();
                    ev.ID = r.Uvarint();
                    ev.Value = r.Value();
                    break;
                case ItemKind.Died:
                    ev.Kind = EventKind.Died;
                    ev.Entity = ID();
                    ev.Key.Activation = Activation();
                    bool bySummon = (arg & 1) != 0;
                    ev.Other = bySummon ? ID() : ev.Key.Entity;
                    break;
                case ItemKind.Respawned:
                    ev.Kind = EventKind.Respawned;
                    ev.Entity = ID();
                    break;
                case ItemKind.ObjectHit:
                    ev.Kind = EventKind.ObjectHit;
                    Occurrence(ref ev, rules.Objects.Length);
                    ev.Age = Tick();
                    ev.Position = Vec();
                    ev.Other = ev.Key.Entity;
                    ev.ID = ev.Key.Hash();
                    break;
                case ItemKind.ObjectRemoved:
                    ev.Reason = ReasonOf(arg);
                    ev.Object = r.UInt32();
                    ev.Position = Vec();
                    break;
                case ItemKind.EntityRemoved:
                    ev.Entity = ID();
                    s.LastSeq.Remove(ev.Entity);
                    break;
                default:
                    throw new ProtocolException($"item kind {head & 15} is unknown");
            }
        }

        // Lets through numbers that a later server may add.
        private static Reason ReasonOf(int arg) => arg < 255 ? (Reason)arg : throw new ProtocolException($"reason {arg} is out of range");

        private void Activated(ItemStream s, ref Event ev, int arg)
        {
            ev.Kind = EventKind.AbilityActivated;
            ev.Def = arg >> 1;
            if (ev.Def >= rules.Abilities.Length)
            {
                throw new ProtocolException($"ability {ev.Def} is unknown");
            }
            ev.Key.Entity = ev.Entity = ID();
            s.LastSeq.TryGetValue(ev.Entity, out ulong last);
            ev.Key.Seq = (arg & 1) != 0 ? last + 1 : Seq();
            if (ev.Key.Activation.Requested)
            {
                s.LastSeq[ev.Entity] = ev.Key.Seq;
            }
            switch (rules.Abilities[ev.Def].Target.Kind)
            {
                case TargetKind.Self: ev.Other = ev.Entity; break;
                case TargetKind.Entity or TargetKind.Entities: ev.Other = ID(); break;
                default: ev.Position = Vec(); break;
            }
            s.Activation = ev.Key.Activation;
            s.Target = ev.Other;
        }

        private void Applied(ItemStream s, ref Item item, int arg)
        {
            ref Event ev = ref item.Event;
            if ((arg & SameActivation) == 0)
            {
                s.Activation = Activation();
            }
            if ((arg & SameTarget) == 0)
            {
                s.Target = ID();
            }
            ev.Key.Activation = s.Activation;
            ev.Other = s.Activation.Entity;
            ev.Key.Target = ev.Entity = s.Target;
            ev.Key.Action = r.Index(rules.Actions.Length);
            item.Implied = true;
            if ((arg & Unusual) != 0)
            {
                int flags = r.Flags(2);
                item.Implied = (flags & 1) != 0;
                ev.Critical = (flags & 2) != 0;
                ev.Key.Occurrence = r.UInt32();
            }
            ActionDef action = rules.Actions[ev.Key.Action];
            if (action.Kind != ActionKind.ApplyEffect)
            {
                throw new ProtocolException($"action {ev.Key.Action} applies no effect");
            }
            ev.Def = action.Effect;
            if (item.Kind == ItemKind.Immune)
            {
                ev.Kind = EventKind.EffectRefused;
                ev.Reason = Reason.Immune;
                item.Implied = false;
                return;
            }
            ev.Kind = item.Kind == ItemKind.Executed ? EventKind.EffectExecuted : EventKind.EffectApplied;
            Modifier[] modifiers = rules.Effects[ev.Def].Modifiers;
            if (modifiers.Length > 0)
            {
                ev.Attr = modifiers[0].Attr;
                ev.Measured = true;
                ev.Value = r.Value();
            }
        }

        // Reads whom an event happened to, its definition and its whole key.
        private void Occurrence(ref Event ev, int definitions)
        {
            ev.Entity = ID();
            ev.Def = r.Index(definitions);
            Key(ref ev.Key);
            ev.Key.Target = ID();
        }
    }
}
