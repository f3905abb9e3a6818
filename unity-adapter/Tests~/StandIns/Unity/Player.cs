#nullable disable
using System;
using System.Linq;
using UnityEngine;

namespace UnityEngine.Scripting
{
    [AttributeUsage(AttributeTargets.Assembly)]
    public partial class AlwaysLinkAssemblyAttribute : Attribute { }
}

namespace StandIns
{
    public static partial class UnityLoop
    {
        /// <summary>Sends OnApplicationQuit to every script. Unity's order is arbitrary, and ignores the scripts' execution order.</summary>
        public static void Quit(Func<MonoBehaviour, int> order)
        {
            MonoBehaviour[] all = Objects.SelectMany(o => o.Components).OfType<MonoBehaviour>().Where(b => b.Awoken).OrderBy(order).ToArray();
            foreach (MonoBehaviour b in all) Send(b, "OnApplicationQuit");
        }
    }
}
