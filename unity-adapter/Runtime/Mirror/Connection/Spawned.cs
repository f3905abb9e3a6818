#nullable enable
using System.Collections.Generic;

namespace GasMirror
{
    /// <summary>The components that Mirror has started on one connection.</summary>
    internal sealed class Spawned
    {
        readonly Dictionary<uint, AbilitySystemComponentMirror> byId = new Dictionary<uint, AbilitySystemComponentMirror>();

        public List<AbilitySystemComponentMirror> All { get; } = new List<AbilitySystemComponentMirror>();

        /// <summary>Counts the calls of Add, so that others can tell when to look again.</summary>
        public int Arrivals { get; private set; }

        public AbilitySystemComponentMirror? Find(uint id) => byId.TryGetValue(id, out AbilitySystemComponentMirror found) ? found : null;

        public void Add(AbilitySystemComponentMirror component)
        {
            Find(component.Body.Id)?.Detach();
            byId[component.Body.Id] = component;
            All.Add(component);
            Arrivals++;
        }

        public void Remove(AbilitySystemComponentMirror component)
        {
            if (All.Remove(component)) byId.Remove(component.Body.Id);
        }

        public void DetachAll(Reason reason)
        {
            while (All.Count > 0) All[All.Count - 1].Detach(reason);
        }
    }
}
