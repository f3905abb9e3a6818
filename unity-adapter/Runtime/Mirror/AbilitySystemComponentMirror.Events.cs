#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror
{
    // What game code hears.
    public sealed partial class AbilitySystemComponentMirror
    {
        readonly AbilityScripts scripts = new AbilityScripts();
        readonly List<AbilitySystemEvent> activations = new List<AbilitySystemEvent>();
        Handlers<Action<AbilitySystemEvent>> activated, deactivated, failed, applied, added, removed;
        Handlers<Action<AbilitySystemEvent>> attributeChanged, tagChanged, corrected, moveCorrected, died, respawned, signalled, any;
        bool refusing;

        /// <summary>An ability started, on this client or another. It is raised once for each activation, however often that is replayed.</summary>
        public event Action<AbilitySystemEvent>? OnGameplayAbilityActivated { add => activated.Add(value); remove => activated.Remove(value); }

        /// <summary>An ability ended, and Reason is OK if it ran its course. One follows every activation, also when the object goes or the connection ends.</summary>
        public event Action<AbilitySystemEvent>? OnGameplayAbilityDeactivated { add => deactivated.Add(value); remove => deactivated.Remove(value); }

        /// <summary>This client or the server refused an activation, for Reason. The GUID is empty if it was this client, and nothing was sent.</summary>
        public event Action<AbilitySystemEvent>? OnGameplayAbilityActivationFailed { add => failed.Add(value); remove => failed.Remove(value); }

        /// <summary>An effect was applied, instant or lasting, or gained a stack. Value is what it did to its first attribute. It is never taken back.</summary>
        public event Action<AbilitySystemEvent>? OnGameplayEffectApplied { add => applied.Add(value); remove => applied.Remove(value); }

        /// <summary>A lasting effect appeared, or was already there when the entity came into view.</summary>
        public event Action<AbilitySystemEvent>? OnGameplayEffectAdded { add => added.Add(value); remove => added.Remove(value); }

        /// <summary>A lasting effect went, or its prediction was wrong. It has the Id of its <see cref="OnGameplayEffectAdded"/>.</summary>
        public event Action<AbilitySystemEvent>? OnGameplayEffectRemoved { add => removed.Add(value); remove => removed.Remove(value); }

        /// <summary>An attribute's current value went from OldValue to Value. Its first value raises nothing: read that in OnStartClient.</summary>
        public event Action<AbilitySystemEvent>? OnAttributeChanged { add => attributeChanged.Add(value); remove => attributeChanged.Remove(value); }

        /// <summary>It gained or lost a tag: Kind is TagGained or TagLost.</summary>
        public event Action<AbilitySystemEvent>? OnTagChanged { add => tagChanged.Add(value); remove => tagChanged.Remove(value); }

        /// <summary>The server contradicted a value that was predicted. <see cref="OnAttributeChanged"/> reports the change as well.</summary>
        public event Action<AbilitySystemEvent>? OnCorrection { add => corrected.Add(value); remove => corrected.Remove(value); }

        /// <summary>The server has the player's motor elsewhere than predicted, and Value says how far. The transform glides there, unless that is far.</summary>
        public event Action<AbilitySystemEvent>? OnMoveCorrected { add => moveCorrected.Add(value); remove => moveCorrected.Remove(value); }

        /// <summary>It died. Other is the killer.</summary>
        public event Action<AbilitySystemEvent>? OnDied { add => died.Add(value); remove => died.Remove(value); }

        /// <summary>It came back to life.</summary>
        public event Action<AbilitySystemEvent>? OnRespawned { add => respawned.Add(value); remove => respawned.Remove(value); }

        /// <summary>The rules raised a gameplay event on it. Name is the event's tag, and Value its magnitude.</summary>
        public event Action<AbilitySystemEvent>? OnGameplayEvent { add => signalled.Add(value); remove => signalled.Remove(value); }

        /// <summary>Every event of this entity, of the kinds above and all others, after its own C# event.</summary>
        public event Action<AbilitySystemEvent>? OnAnyEvent { add => any.Add(value); remove => any.Remove(value); }

        internal void Deliver(in AbilitySystemEvent e)
        {
            switch (e.Kind)
            {
                case EventKind.AbilityActivated:
                    activations.Add(e);
                    scripts.Start(this, e);
                    activated.Raise(e);
                    break;
                case EventKind.AbilityEnded:
                    if (!ForgetActivation(e.Guid)) return;
                    scripts.End(e);
                    deactivated.Raise(e);
                    break;
                case EventKind.Refused when e.Delivery != Delivery.StopVerdict:
                    scripts.Refuse(this, e);
                    failed.Raise(e);
                    break;
                default:
                    HandlersOf(e.Kind).Raise(e);
                    break;
            }
            any.Raise(e);
        }

        Handlers<Action<AbilitySystemEvent>> HandlersOf(EventKind kind) => kind switch
        {
            EventKind.EffectApplied => applied,
            EventKind.EffectAdded => added,
            EventKind.EffectRemoved => removed,
            EventKind.AttributeChanged => attributeChanged,
            EventKind.TagGained or EventKind.TagLost => tagChanged,
            EventKind.Correction => corrected,
            EventKind.MoveCorrected => moveCorrected,
            EventKind.Died => died,
            EventKind.Respawned => respawned,
            EventKind.Signal => signalled,
            _ => default,
        };

        bool ForgetActivation(Guid guid)
        {
            for (int i = 0; i < activations.Count; i++)
            {
                if (activations[i].Guid != guid) continue;
                activations.RemoveAt(i);
                return true;
            }
            return false;
        }

        void EndActivations(Reason reason)
        {
            while (activations.Count > 0)
            {
                AbilitySystemEvent start = activations[0];
                var end = new AbilitySystemEvent(EventKind.AbilityEnded, start.EntityId, start.Name, start.Guid, reason);
                Deliver(new AbilitySystemEvent(end, this, null));
            }
        }

        // There is no queue to put it on, so a handler that tries again would never return.
        void RefuseUnspawned(in AbilitySystemEvent refusal)
        {
            if (refusing) return;
            refusing = true;
            Deliver(new AbilitySystemEvent(refusal, this, null));
            refusing = false;
        }
    }
}
