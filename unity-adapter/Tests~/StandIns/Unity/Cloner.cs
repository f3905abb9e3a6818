#nullable disable
using System;
using System.Collections.Generic;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>Instantiate: copies the serialized fields, and points references within the original at the copy.</summary>
    static class Cloner
    {
        internal static T Clone<T>(T original, Action<Transform> place) where T : Object
        {
            var copies = new Dictionary<Object, Object>();
            GameObject root = Copy(original as GameObject ?? (original as Component).gameObject, null, copies);
            foreach (KeyValuePair<Object, Object> pair in copies)
                if (pair.Key is MonoBehaviour) CopyFields(pair.Key, pair.Value, copies);
            root.name += "(Clone)";
            place(root.transform);
            root.Asset = false;
            UnityLoop.Refresh(root);
            return (T)copies[original];
        }

        static GameObject Copy(GameObject from, Transform parent, Dictionary<Object, Object> copies)
        {
            var to = new GameObject(from.name) { Asset = parent is null };
            copies[from] = to;
            to.SetActive(from.activeSelf);
            Transform t = to.transform;
            t.SetParent(parent, false);
            (t.localPosition, t.localRotation, t.localScale) = (from.transform.localPosition, from.transform.localRotation, from.transform.localScale);
            foreach (Component c in from.Components)
            {
                copies[c] = c is Transform ? t : to.Attach((Component)Activator.CreateInstance(c.GetType(), true));
                if (c is Behaviour b) ((Behaviour)copies[c]).Enabled = b.Enabled;
                if (c is Rigidbody body && copies[c] is Rigidbody copy) (copy.isKinematic, copy.interpolation) = (body.isKinematic, body.interpolation);
            }
            foreach (Transform child in from.transform.Children) Copy(child.gameObject, t, copies);
            return to;
        }

        static void CopyFields(Object from, Object to, Dictionary<Object, Object> copies)
        {
            for (Type t = from.GetType(); t != typeof(MonoBehaviour); t = t.BaseType)
            {
                foreach (FieldInfo field in t.GetFields(UnityLoop.Declared | BindingFlags.Instance))
                {
                    if (field.IsInitOnly || !field.IsPublic && !field.IsDefined(typeof(SerializeField))) continue;
                    object value = field.GetValue(from);
                    field.SetValue(to, value is Object o && copies.TryGetValue(o, out Object copy) ? copy : value);
                }
            }
        }
    }
}
